"""Element names of FHIR R4's data types and common resources, which hold no cue."""

from .places import READABLE_NAMES

_OF_DATA_TYPES = """
    asNeededBoolean assigner authorReference authorString boundsPeriod comparator
    count currency dayOfWeek denominator dimensions district doseAndRate doseQuantity
    doseRange duration durationUnit event factor frequency frequencyMax high
    implicitRules lastUpdated low lowerLimit maxDosePerPeriod modifierExtension
    numerator origin patientInstruction periodUnit prefix rank rateQuantity repeat
    route security sequence site source suffix tag time timeOfDay timing unit
    upperLimit versionId when
"""
_OF_CLINICAL_RESOURCES = """
    abatementDateTime achievementStatus active activity actor addresses admitSource
    appointment asserter attester authenticator author authored authoredOn basedOn
    batch bodySite class collectedDateTime collection collector comment communication
    condition container context created custodian dataAbsentReason date
    deceasedBoolean deceasedDateTime derivedFrom detail device diagnosis
    dischargeDisposition dispenseRequest dosage dosageInstruction effectivePeriod
    evidence expectedSupplyDuration expirationDate form generalPractitioner goal
    hasMember hospitalization individual informationSource ingredient length
    lifecycleStatus location lotNumber managingOrganization manifestation manufacturer
    maritalStatus masterIdentifier medicationReference member mode
    multipleBirthBoolean numberOfRepeatsAllowed occurrenceDateTime onsetDateTime
    organization outcome partOf participant performedDateTime performedPeriod
    performer practitioner preferred primarySource priority qualification quantity
    reaction reason reasonCode reasonReference recorded recordedDate recorder
    referenceRange relationship requester resultsInterpreter role section series
    serviceProvider serviceType severity specialty specimen stage statusReason
    substance substitution supportingInfo target vaccineCode
"""
_OF_OTHER_RESOURCES = """
    adjudication agent amount answerOption answerValueSet beneficiary billablePeriod
    careTeam claim compose concept copyright coverage definition designation
    enableWhen endpoint entity etag experimental facility filter focal include
    insurance insurer jurisdiction lastModified link linkId net operator payee payment
    payor productOrService property provider publisher purpose question readOnly
    relation repeats required score search servicedDate servicedPeriod subscriber
    total unitPrice useContext valueSet what who
"""
_VALUE_TYPES = """
    Address Boolean Canonical Date DateTime Decimal Id Instant Integer Markdown Money
    Period Range Ratio Reference SampledData Time Uri Url
"""
STANDARD_NAMES = READABLE_NAMES.union(
    _OF_DATA_TYPES.split(),
    _OF_CLINICAL_RESOURCES.split(),
    _OF_OTHER_RESOURCES.split(),
    (f"value{name}" for name in _VALUE_TYPES.split()),
)
