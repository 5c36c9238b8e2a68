# OpenMed's legacy writers. No setting removes them.
words:
  legacy_modules: [openmed.interop.fhir_server, openmed.interop.openmrs]
  legacy_names:
    [FHIRServerClient, OpenMRSClient, OpenMRSAdapter, put_resource,
     fetch_and_deidentify, write_back, write_rest_resource, write_fhir_resource]
  adapter_requests: [get_adapter, get_interop_adapter]
  wrappers:
    [put_resource, fetch_and_deidentify, write_back, write_rest_resource,
     write_fhir_resource, write_omop_sqlite, write_fhir_omop_sqlite]
