//! Certificates as PEM, as `openssl x509` prints them, and in kubeadm's table of expiry dates.

use std::net::IpAddr;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use x509_parser::prelude::{GeneralName, X509Name, parse_x509_pem};

use super::text::{cite_alone, extent, first};
use crate::facts::Address;
use crate::facts::kinds::tls::Certificate;
use crate::parse::{Command, Format, Line, Sink, Unparsable};

const BEGIN: &str = "-----BEGIN CERTIFICATE-----";
const END: &str = "-----END CERTIFICATE-----";

pub const PEM: Format = Format {
    name: "PEM certificate",
    printed_by: |command| {
        command.file().is_some_and(|path| path.ends_with(".crt") || path.ends_with(".pem"))
    },
    claims: |lines| {
        if first(lines) != BEGIN {
            return 0;
        }
        let body =
            lines[1..].iter().take_while(|line| !line.text.trim().contains([' ', '-'])).count();
        if first(&lines[1 + body..]) == END { body + 2 } else { 0 }
    },
    parse: parse_pem,
};

pub const OPENSSL: Format = Format {
    name: "openssl x509",
    printed_by: |command| command.program == "openssl" && command.has("x509"),
    claims: claims_openssl,
    parse: parse_openssl,
};

pub const EXPIRATION: Format = Format {
    name: "kubeadm certs check-expiration",
    printed_by: |command| command.has("check-expiration"),
    claims: |lines| {
        let belongs = |text: &str| is_expiry_header(text) || expiry_row(text).is_some();
        extent(lines, |text| {
            belongs(text) || (text.trim().starts_with("!MISSING!") && belongs(first(lines)))
        })
    },
    parse: parse_expiration,
};

/// kubeadm's name for the certificate in a file: `etcd/ca.crt` is `etcd-ca`.
fn name_of(path: &str) -> Option<String> {
    let mut parts = path.rsplit('/');
    let name = parts.next()?;
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    Some(if parts.next() == Some("etcd") { format!("etcd-{stem}") } else { stem.to_owned() })
}

fn is_cluster_ca(certificate: &Certificate) -> bool {
    let subject = certificate.subject.as_deref();
    let is_named = match subject {
        Some(subject) => {
            matches!(subject, "kubernetes" | "kubernetes-ca" | "minikubeCA" | "kube-ca")
                || subject.contains("-server-ca@")
        }
        None => certificate.name.as_deref() == Some("ca"),
    };
    // Hand-made API server certificates are called `kubernetes` too.
    let is_root = certificate.is_ca.unwrap_or(
        certificate.name.as_deref() == Some("ca")
            || (subject.is_some() && certificate.issuer.as_deref() == subject),
    );
    is_named && is_root
}

fn add(mut certificate: Certificate, line: Line, fields: &[(&'static str, Line)], sink: &mut Sink) {
    certificate.cluster_ca = is_cluster_ca(&certificate);
    cite_alone(sink.add_with_fields(line, certificate, fields));
}

fn parse_pem(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    // A longer file is a trust store, whose expired members mean nothing.
    const LONGEST_CHAIN: usize = 8;
    let name = sink.command().and_then(Command::file).and_then(name_of);
    let starts: Vec<_> =
        (0..lines.len()).filter(|&index| lines[index].text.trim() == BEGIN).collect();
    if starts.len() > LONGEST_CHAIN {
        return Ok(());
    }
    for start in starts {
        let body =
            lines[start..].iter().map(|line| line.text.trim()).take_while(|text| *text != END);
        let pem: String = body.chain([END]).flat_map(|text| [text, "\n"]).collect();
        let certificate = decode(&pem).ok_or_else(|| {
            Unparsable(format!("line {}: the certificate is damaged", lines[start].number))
        })?;
        add(Certificate { name: name.clone(), ..certificate }, lines[start], &[], sink);
    }
    Ok(())
}

fn decode(pem: &str) -> Option<Certificate> {
    let (_, pem) = parse_x509_pem(pem.as_bytes()).ok()?;
    let x509 = pem.parse_x509().ok()?;
    let named = |name: &X509Name| {
        let common = name.iter_common_name().next().and_then(|common| common.as_str().ok());
        Some(common.map_or_else(|| name.to_string(), str::to_owned))
    };
    let (mut dns_names, mut ips) = (Vec::new(), Vec::new());
    for name in
        x509.subject_alternative_name().ok()?.iter().flat_map(|names| &names.value.general_names)
    {
        match name {
            GeneralName::DNSName(name) => dns_names.push(name.to_string()),
            GeneralName::IPAddress(bytes) => {
                let v4 = <[u8; 4]>::try_from(*bytes).map(IpAddr::from);
                ips.extend(
                    v4.or_else(|_| <[u8; 16]>::try_from(*bytes).map(IpAddr::from))
                        .ok()
                        .map(Address::from),
                );
            }
            _ => {}
        }
    }
    Some(Certificate {
        subject: named(x509.subject()),
        issuer: named(x509.issuer()),
        is_ca: Some(x509.is_ca()),
        not_before: Timestamp::from_second(x509.validity().not_before.timestamp()).ok(),
        not_after: Timestamp::from_second(x509.validity().not_after.timestamp()).ok(),
        dns_names: Some(dns_names),
        ips: Some(ips),
        ..Certificate::default()
    })
}

/// The words of a date, read as UTC.
fn utc(words: &[&str], format: &str) -> Option<Timestamp> {
    let time = DateTime::strptime(format, words.join(" ")).ok()?;
    TimeZone::UTC.to_timestamp(time).ok()
}

/// The value of `Not After : x` or `notAfter=x`, given the label without blanks in lower case.
fn labelled<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let (own, value) = text.trim().split_once([':', '='])?;
    own.bytes()
        .filter(|b| *b != b' ')
        .map(|b| b.to_ascii_lowercase())
        .eq(label.bytes())
        .then(|| value.trim())
}

fn openssl_date(text: &str, label: &str) -> Option<Timestamp> {
    let words: Vec<_> = labelled(text, label)?.split_whitespace().take(4).collect();
    utc(&words, "%b %d %H:%M:%S %Y")
}

fn claims_openssl(lines: &[Line]) -> usize {
    let is_date = |text: &str| {
        openssl_date(text, "notbefore").or_else(|| openssl_date(text, "notafter")).is_some()
    };
    let is_field = |text: &str| {
        is_date(text)
            || text.trim() == "Validity"
            || ["subject", "issuer"]
                .iter()
                .any(|label| labelled(text, label).is_some_and(|value| value.contains('=')))
    };
    let top = first(lines);
    if top == "Certificate:" && first(&lines[1..]) == "Data:" {
        1 + extent(&lines[1..], |text| text.starts_with(' ') || is_field(text))
    } else if top.starts_with("X509v3 Subject Alternative Name:") {
        2.min(lines.len())
    } else if is_field(top) && lines.iter().take(4).any(|line| is_date(line.text)) {
        extent(lines, is_field)
    } else {
        0
    }
}

fn common_name(name: &str) -> String {
    let common = name.split([',', '/']).find_map(|part| labelled(part, "cn"));
    common.unwrap_or(name).to_owned()
}

fn parse_openssl(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    let name = sink.command().and_then(|command| command.value_of(&["-in"])).and_then(name_of);
    let blank = Certificate { name, ..Certificate::default() };
    let mut certificate = blank.clone();
    let mut fields: Vec<(&'static str, Line)> = Vec::new();
    for &line in lines {
        let text = line.text.trim();
        let mut found = Certificate::default();
        let (field, ()) = if let Some(time) = openssl_date(text, "notbefore") {
            ("not_before", found.not_before = Some(time))
        } else if let Some(time) = openssl_date(text, "notafter") {
            ("not_after", found.not_after = Some(time))
        } else if let Some(name) = labelled(text, "subject") {
            ("subject", found.subject = Some(common_name(name)))
        } else if let Some(name) = labelled(text, "issuer") {
            ("issuer", found.issuer = Some(common_name(name)))
        } else if let Some(rest) = text.strip_prefix("CA:") {
            ("is_ca", found.is_ca = Some(rest.starts_with("TRUE")))
        } else if text.starts_with("DNS:") || text.starts_with("IP Address:") {
            let of =
                |prefix| text.split(',').filter_map(move |name| name.trim().strip_prefix(prefix));
            found.dns_names = Some(of("DNS:").map(str::to_owned).collect());
            ("ips", found.ips = Some(of("IP Address:").filter_map(Address::parse).collect()))
        } else {
            continue;
        };
        // A loop over files prints one certificate after another.
        if fields.iter().any(|(own, _)| *own == field) {
            add(std::mem::replace(&mut certificate, blank.clone()), fields[0].1, &fields, sink);
            fields.clear();
        }
        let filled = crate::facts::Body::fill_from(&mut certificate, &found);
        fields.extend(filled.into_iter().map(|field| (field, line)));
    }
    match fields.first() {
        Some(&(_, line)) => add(certificate, line, &fields, sink),
        None => parse_pem(lines, sink)?,
    }
    Ok(())
}

fn is_expiry_header(text: &str) -> bool {
    text.trim_start().starts_with("CERTIFICATE ")
        && text.contains("EXPIRES")
        && text.contains("RESIDUAL")
}

fn expiry_row(text: &str) -> Option<Certificate> {
    let text = text.trim_end();
    if !text.ends_with(" no") && !text.ends_with(" yes") {
        return None;
    }
    let words: Vec<_> = text.split_whitespace().collect();
    let [name, _, _, _, _, "UTC", residual, rest @ ..] = &words[..] else { return None };
    Some(Certificate {
        name: Some(name.to_string()),
        issuer: rest.first().filter(|_| rest.len() > 1).map(|name| name.to_string()),
        is_ca: Some(*name == "ca" || name.ends_with("-ca")),
        not_after: Some(utc(&words[1..5], "%b %d, %Y %H:%M")?),
        expired: Some(*residual == "<invalid>"),
        ..Certificate::default()
    })
}

fn parse_expiration(lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
    for &line in lines {
        if let Some(certificate) = expiry_row(line.text) {
            add(certificate, line, &[], sink);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::testing::{claimed, ip, read};
    use super::*;
    use crate::parse::parse_output;

    const ROOT: &str = "\
-----BEGIN CERTIFICATE-----
MIIBkTCCATagAwIBAgIUVQ2aPjJ7SM9to2tD2w7ZsU3kyykwCgYIKoZIzj0EAwIw
FTETMBEGA1UEAwwKa3ViZXJuZXRlczAeFw0yNjEyMjUwNTQ2MzNaFw0zNjEyMjIw
NTQ2MzNaMBUxEzARBgNVBAMMCmt1YmVybmV0ZXMwWTATBgcqhkjOPQIBBggqhkjO
PQMBBwNCAAQkOzJ4ksMso9/wLbR78lwjbYDI1xpS5CB/Aa5S7i0eNudtVthQd8/1
A7vxmLieffjKy/SFKtLMIN+1409K2ukwo2QwYjAdBgNVHQ4EFgQUx5HszL3SG3V5
d/o4Cs3LBNHByRowHwYDVR0jBBgwFoAUx5HszL3SG3V5d/o4Cs3LBNHByRowDwYD
VR0TAQH/BAUwAwEB/zAPBgNVHREECDAGhwQKBgEDMAoGCCqGSM49BAMCA0kAMEYC
IQC9OYMFUtv1zx21bL70NNangfyz5zkE5vqIuBginojFmQIhALwbdwJYBTHwDmFH
jAgHcmZjKxyhgR3TyffJu/vgwMVh
-----END CERTIFICATE-----
";

    #[test]
    fn pem_is_decoded_and_damage_is_reported() {
        let root = &read::<Certificate>("cat /etc/kubernetes/pki/ca.crt", ROOT)[0];
        assert!(root.cluster_ca && root.not_before < root.not_after);
        assert_eq!(root.ips, Some(vec![ip("10.6.1.3")]));
        assert_eq!(claimed(&PEM, ROOT), ROOT.lines().count());
        assert_eq!(parse_output("cat ca.crt", &ROOT.replace("MII", "AAA")).problems.len(), 1);
    }

    #[test]
    fn openssl_prints_dates_in_two_ways() {
        let text = "Issuer: CN = kubernetes\nValidity\n Not Before: Mar  2 09:00:00 2030 GMT\n Not After : Mar  2 09:00:00 2031 GMT\nSubject: O = x, CN = kube-apiserver\n DNS:fir-1, IP Address:10.6.1.3\n";
        let full = &read::<Certificate>("openssl x509 -in pki/apiserver.crt -text", text)[0];
        assert_eq!((full.subject.as_deref(), full.cluster_ca), (Some("kube-apiserver"), false));
        assert_eq!(full.dns_names, Some(vec!["fir-1".to_owned()]));
        let dates = "notAfter=Mar  2 09:00:00 2031 GMT\nnotAfter=Apr 12 09:00:00 2031 GMT\n";
        let short = read::<Certificate>("openssl x509 -noout -enddate", dates);
        assert_eq!((short.len(), short[0].not_after), (2, full.not_after));
    }

    #[test]
    fn kubeadm_marks_what_has_expired() {
        let text = "CERTIFICATE EXPIRES RESIDUAL TIME CERTIFICATE AUTHORITY EXTERNALLY MANAGED\napiserver Mar 02, 2031 09:00 UTC <invalid> ca no\n\nCERTIFICATE AUTHORITY EXPIRES RESIDUAL TIME EXTERNALLY MANAGED\nca Feb 28, 2040 09:00 UTC 8y no\n";
        let found = read::<Certificate>("kubeadm certs check-expiration", text);
        assert_eq!(
            (found[0].expired, found[1].expired, found[1].cluster_ca),
            (Some(true), Some(false), true)
        );
        assert_eq!(claimed(&EXPIRATION, text), 5);
    }
}
