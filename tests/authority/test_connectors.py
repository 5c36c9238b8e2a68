import itertools

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from runtime_guard import (
    Actor,
    AuthorityValidationError,
    Connector,
    ConnectorRegistry,
    Forbidden,
)

BASE = "https://ehr.north.invalid/fhir"
ACTOR = Actor("north", "u-17", {"ehr.read"})
REGISTRY = ConnectorRegistry(
    [
        Connector("ehr", f"{BASE}/", "north", "ehr.read", {"text/plain"}, 8),
        Connector("ehr", "https://ehr.south.invalid", "south", "ehr.read"),
        Connector("bulk", f"{BASE}/bulk", "north", "ehr.export"),
    ]
)


def test_alias_resolves_for_the_actors_own_tenant():
    assert REGISTRY.endpoint(ACTOR, "ehr") == BASE
    southerner = Actor("south", "u-17", {"ehr.read"})
    assert REGISTRY.endpoint(southerner, "ehr") == "https://ehr.south.invalid"


@pytest.mark.parametrize("alias", ["bulk", "absent", BASE, None, ["ehr"]])
def test_other_aliases_get_one_answer(alias):
    with pytest.raises(Forbidden, match="connector_denied"):
        REGISTRY.endpoint(ACTOR, alias)


@pytest.mark.parametrize(
    "url",
    [BASE, f"{BASE}/Patient?name=a%2Fb", "HTTPS://EHR.north.invalid:443/fhir/a..b%20c"],
)
def test_url_under_the_endpoint(url):
    assert REGISTRY.vet_url(ACTOR, url) == url


@pytest.mark.parametrize(
    "url",
    [
        "http://ehr.north.invalid/fhir",
        "https://ehr.north.invalid:8443/fhir",
        "https://ehr.north.invalid:port/fhir",
        "https://ehr.north.invalid.other.invalid/fhir",
        "https://ehr.north.invalid@other.invalid/fhir",
        "https://other.invalid\\@ehr.north.invalid/fhir",
        "https://ehr.nor\tth.invalid/fhir",
        "https://ehr.south.invalid/fhir",
        "https://[/fhir",
        f"{BASE}-admin",
        f"{BASE}/bulk/all",
        f"{BASE}/./bulk",
        f"{BASE}//bulk",
        f"{BASE}/%62ulk",
        f"{BASE}/bulk;x/all",
        f"{BASE}/../admin",
        f"{BASE}/%2e%2e/admin",
        f"{BASE}/%252e%252e/admin",
        f"{BASE}/..;/admin",
        f"{BASE}/..%2fadmin",
    ],
)
def test_url_that_strays(url):
    with pytest.raises(Forbidden, match="destination_denied"):
        REGISTRY.vet_url(ACTOR, url)


@pytest.mark.parametrize("url", ["file:///fhir", "//ehr.north.invalid/fhir", "", None])
def test_url_of_another_scheme(url):
    with pytest.raises(Forbidden, match="url_scheme_denied"):
        REGISTRY.vet_url(ACTOR, url)


PIECES = [
    *"/\\@:#?.;[] \t",
    "..",
    "%2e",
    "%2f",
    "//",
    "other.invalid",
    "https:",
    "bulk",
]


@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_httpx_agrees_on_where_a_vetted_redirect_leads(location):
    try:
        target = httpx.URL(REGISTRY.vet_redirect(ACTOR, f"{BASE}/Binary/1", location))
    except Forbidden:
        return
    assert (target.scheme, target.host, target.port) == (
        "https",
        "ehr.north.invalid",
        None,
    )
    assert f"{target.path}/".startswith("/fhir/")
    assert not f"{target.path}/".startswith("/fhir/bulk/")


def test_redirects_are_held_to_the_list():
    here = f"{BASE}/Binary/1"
    assert REGISTRY.vet_redirect(ACTOR, here, "../Media/2") == f"{BASE}/Media/2"
    for location in ("//other.invalid/fhir", "/admin", "../../admin", "//[", None):
        with pytest.raises(Forbidden):
            REGISTRY.vet_redirect(ACTOR, here, location)


def test_attachment_is_held_to_type_and_size():
    url = f"{BASE}/Binary/1"
    body = REGISTRY.read_attachment(
        ACTOR, url, "Text/Plain; charset=utf-8", [b"1234"] * 2
    )
    assert body == b"12341234"
    for arguments, code in [
        ((url, "text/html", []), "attachment_type_denied"),
        ((url, None, []), "attachment_type_denied"),
        ((url, "text/plain", itertools.repeat(b"1")), "attachment_too_large"),
        (("https://other.invalid/fhir", "text/plain", []), "destination_denied"),
    ]:
        with pytest.raises(Forbidden, match=code):
            REGISTRY.read_attachment(ACTOR, *arguments)


@pytest.mark.parametrize(
    ("base_url", "code"),
    [
        ("http://ehr.north.invalid", "https_required"),
        ("ftp://ehr.north.invalid:21", "invalid_url"),
        ("https://user:secret@ehr.north.invalid", "invalid_url"),
        (f"{BASE}?key=secret", "invalid_url"),
        ("ehr.north.invalid", "invalid_url"),
    ],
)
def test_invalid_connector(base_url, code):
    with pytest.raises(AuthorityValidationError, match=f"^base_url: {code}$"):
        Connector("ehr", base_url, "north", "ehr.read")


def test_alias_is_unique_within_a_tenant():
    connector = Connector("ehr", BASE, "north", "ehr.read")
    assert "north.invalid" not in repr(connector)
    with pytest.raises(AuthorityValidationError, match="duplicate_alias"):
        ConnectorRegistry([connector, connector])
