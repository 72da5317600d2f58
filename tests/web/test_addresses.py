import shutil
import socket
import ssl
import subprocess
from ipaddress import ip_address

import pytest

from taskkit.web.addresses import is_public

PRIVATE = """127.0.0.1 0.0.0.0 10.0.0.1 172.16.0.1 192.168.0.1 169.254.0.1 100.64.0.1 192.0.0.100
224.0.0.1 255.255.255.255 :: ::1 fe80::1%eth0 fc00::1 fec0::1 ff0e::1 ::10.0.0.1 ::ffff:10.0.0.1
::ffff:100.64.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1:: 2001::1"""


def test_only_addresses_of_the_internet_are_public():
    public = ["93.184.216.34", "2606:2800::1", "::ffff:93.184.216.34", "64:ff9b::93.184.216.34"]
    assert [a for a in PRIVATE.split() + public if is_public(ip_address(a))] == public


@pytest.mark.parametrize("addresses", [["127.0.0.1"], ["::1"], ["93.184.216.34", "10.0.0.1"]])
def test_a_name_with_any_private_address_is_refused_before_connecting(site, fetch, addresses):
    site.names["news.test"] = addresses
    assert fetch().status == "refused"
    assert site.connections == []


@pytest.mark.parametrize("path", ["/story", "/robots.txt"])
def test_a_redirect_to_a_private_address_is_refused_before_connecting(site, fetch, path):
    site.names["inside.test"] = ["10.0.0.1"]
    site.on(path, 302, Location="http://inside.test/admin")
    assert fetch().status == "refused"
    assert set(site.connections) == {"93.184.216.34"}


@pytest.mark.parametrize("target", ["file:///story", "ftp://news.test/story", "http://[bad"])
def test_a_redirect_to_anything_but_http_is_refused(site, fetch, target):
    site.on("/story", 302, Location=target)
    assert fetch().status == "refused"
    assert site.paths == ["/robots.txt", "/story"]


def test_a_name_that_turns_private_after_its_check_is_never_connected_to(site, fetch, monkeypatch):
    def rebind(host, *args, **kwargs):
        records, site.names[host] = site.resolve(host), ["10.0.0.1"]
        return records

    monkeypatch.setattr(socket, "getaddrinfo", rebind)
    assert fetch().status == "refused"
    assert (site.connections, site.paths) == (["93.184.216.34"], ["/robots.txt"])


def test_the_setting_permits_private_addresses_despite_an_earlier_refusal(site, fetch):
    site.names["news.test"] = ["127.0.0.1"]
    assert fetch().status == "refused"
    assert fetch(allow_private_addresses=True).status == "article"


def test_the_next_address_is_tried_when_one_does_not_answer(site, fetch, monkeypatch):
    def connect(address, timeout):
        if ":" in address[0]:
            raise OSError("no route")
        return site.connect(address, timeout)

    site.names["news.test"].insert(0, "2606:2800::1")
    monkeypatch.setattr(socket, "create_connection", connect)
    assert fetch().status == "article"


def test_no_proxy_credential_or_cookie_is_used(site, fetch, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("default login me password secret\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("http_proxy", "http://me:secret@proxy.test")
    site.on("/go", 302, Location="/story", Set_Cookie="a=b")
    assert fetch("http://me:secret@news.test/go").status == "article"
    assert site.paths == ["/robots.txt", "/go", "/story"]
    sent = {name for request in site.requests for name in request.headers}
    assert sent == {"Host", "User-Agent", "Accept", "Accept-Encoding", "Connection"}


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_https_verifies_the_certificate_against_the_name(site, fetch, monkeypatch, tmp_path):
    command = """openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key
        -out cert -subj /CN=news.test -addext subjectAltName=DNS:news.test"""
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    site.get_request = lambda: (context.wrap_socket(site.socket.accept()[0], True), ("", 0))

    assert "CERTIFICATE_VERIFY_FAILED" in fetch("https://news.test/story").detail
    monkeypatch.setattr("requests.adapters.DEFAULT_CA_BUNDLE_PATH", str(tmp_path / "cert"))
    assert fetch("https://news.test/story").status == "article"
    assert "mismatch" in fetch("https://short.test/story").detail
