use proptest::prelude::*;
use serde_json::json;

use super::*;

/// Each secret stands between « and ».
const SECRETS: &[&str] = &[
    "kubeadm join 10.3.0.1:6443 --token «k3x9ab.q8w7e6r5t4y3u2i1» --discovery-token-ca-cert-hash sha256:0a1b",
    "[bootstrap-token] Using token: «k3x9ab.q8w7e6r5t4y3u2i1»",
    "could not use «abcdef.0123456789abcdef», sorry",
    "cannot join with <*>.«qawzeorutiyeuaib» now",
    "--certificate-key «5f1c0e7d9b3a4c6e8f0a1b2c3d4e5f60718293a4b5c6d7e8f9a0b1c2d3e4f506»",
    "curl -H 'Authorization: Bearer «opaque»' https://10.3.0.1",
    "Authorization: Basic «dTpw»",
    "sent bearer «0f9e8d7c6b5a» to the webhook",
    "got «eyJhbGciOiJub25lIn0.eyJzdWIiOiJtZSJ9.c2ln» back",
    "K3S_TOKEN=«plainword» sh -",
    "joining with «K10aabbccddeeff00112233445566::server:swordfish»",
    "microk8s join 10.3.0.1:25000/«0123456789abcdef0123456789abcdef/aabbcc»",
    "  password: «swordfish»",
    "  - DB_PASSWORD=«sword-fish!»",
    "      ETCD_ROOT_PASSWORD:  «swordfish»",
    r#"{"user":"ann","password":"«two words»","port":1}"#,
    r#"msg="{\"apiKey\":\"«swordfish»\"}""#,
    r#"env: [{"name":"DB_PASS","value":"«swordfish»"}]"#,
    "login failed with password: «sw0rdfish»",
    "bad secret token=«swordfish»",
    "mysql --password «swordfish» -h db",
    r#"  password "«swordfish»";"#,
    "HTTPS_PROXY=http://ann:«p@ss»@proxy.example:3128",
    "dial ann:«swordfish»@tcp(db:3306)/app",
    "etcdctl --user root:«swordfish» member list",
    "GET https://store.example/blob?X-Amz-Signature=«00ff00ff»&x=1",
    "    client-key-data: «LS0tLS1CRUdJTg==»",
    "  anything: «c3dvcmRmaXNo»",
    r#"{"data":{"a":"«aHVudGVyMg==»"}}"#,
    "id «AKIAABCDEFGHIJKLMNOP» is unknown",
    "aws_secret_access_key = «abc/DEF+123»",
    "«MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQCmadeUpByHand0»",
    r"key: -----BEGIN EC PRIVATE KEY-----«\nMHcCAQ\n»-----END EC PRIVATE KEY-----",
];

const HARMLESS: &[&str] = &[
    "ETCD_KEY_FILE=/etc/ssl/etcd/member-key.pem",
    "--tls-private-key-file=/etc/kubernetes/pki/apiserver.key --service-account-key=/pki/sa.key",
    "--enable-bootstrap-token-auth=true --token-ttl 24h",
    "the --token flag is required",
    "containerd://5f1c0e7d9b3a4c6e8f0a1b2c3d4e5f60718293a4b5c6d7e8f9a0b1c2d3e4f506",
    "nginx:1.25@sha256:12340e7d9b3a4c6e8f0a1b2c3d4e5f60718293a4b5c6d7e8f9a0b1c2d3e4f506",
    "[invalid bearer token, token is expired]",
    "failed to fetch anonymous token: Get \"https://auth.example/token?scope=pull\": EOF",
    "failed to get token: context deadline exceeded",
    "open /var/run/secrets/kubernetes.io/serviceaccount/token: no such file or directory",
    "open /etc/kubernetes/pki/ca.key: permission denied",
    r#"secret "db-login" not found"#,
    r#""Unable to retrieve pull secret" secret="shop/registry-login""#,
    "password authentication failed for user \"ann\"",
    "  automountServiceAccountToken: false",
    "  DB_PASSWORD:  <set to the key 'pw' in secret 'db'>",
    "  key: node-role.kubernetes.io/control-plane",
    "  topologyKey: kubernetes.io/hostname",
    "  reason: CrashLoopBackOff",
    "  phase: Pending",
    "event worker.17a3b5c8d9e0f123 was rejected",
    "/var/lib/kubelet/pods/0a1b2c3d/volumes/kubernetes/projected/ServiceAccountTokenVolume1",
    "kubectl --user system:node:w1 get pods",
    "root@w1:~# ssh ann@10.3.0.7",
    "curl -H \"Authorization: Bearer $TOKEN\" https://10.3.0.1:6443",
];

#[test]
fn secrets_are_redacted_and_the_rest_of_the_line_stays() {
    for marked in SECRETS {
        let (before, rest) = marked.split_once('«').unwrap();
        let (_, after) = rest.split_once('»').unwrap();
        let safe = line(&marked.replace(['«', '»'], ""));
        assert_eq!(safe, format!("{before}{REDACTED}{after}"));
        assert_eq!(line(&safe), safe, "a second pass changes it");
    }
}

#[test]
fn harmless_text_is_left_alone() {
    for text in HARMLESS {
        assert_eq!(line(text), *text);
    }
}

#[test]
fn terminal_codes_and_bidi_overrides_are_removed_and_hide_no_secret() {
    assert_eq!(line("\u{1b}[31mred\u{1b}[0m\u{7}\u{9b} \u{202e}txt\nnext"), "red txt next");
    assert_eq!(line("k3x9ab.q8w7e6r5\u{1b}[1mt4y3\u{200b}u2i1"), REDACTED);
}

#[test]
fn earlier_lines_give_secrets_away() {
    let lines = "\
-----BEGIN RSA PRIVATE KEY-----
c2hvcnQ
-----END RSA PRIVATE KEY-----
[upload-certs] Using certificate key:
5f1c0e7d9b3a4c6e8f0a1b2c3d4e5f60718293a4b5c6d7e8f9a0b1c2d3e4f506
- name: DB_PASSWORD
  value: swordfish
- name: DB_HOST
  value: db
stringData:
  login: ann
type: Opaque";
    let safe = text(lines);
    let changed: Vec<_> = safe.lines().filter(|own| !lines.contains(own)).collect();
    assert_eq!(changed, [REDACTED, REDACTED, "  value: [redacted]", "  login: [redacted]"]);
}

#[test]
fn json_values_are_judged_with_their_keys() {
    let mut fact =
        json!({"env": {"API_TOKEN": "abc", "MODE": "abc"}, "key": "password", "value": "x1"});
    json(&mut fact);
    let safe = json!({"env": {"API_TOKEN": REDACTED, "MODE": "abc"}, "key": "password", "value": REDACTED});
    assert_eq!(fact, safe);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn redaction_keeps_every_quote_and_never_panics(
        text in r#"(password|token|name|value|://|[:=@ "'\\é,]|\x1b\[|a1b2c3){0,16}"#,
    ) {
        let quotes = |text: &str| text.matches(['\'', '"']).collect::<String>();
        prop_assert_eq!(quotes(&line(&text)), quotes(&text));
    }
}
