use super::*;
use crate::facts::kinds::juju::{Model, OfferConnection};
use crate::parse::host::testing::{parse_bare, rows};
use crate::parse::parse_output;

const STATUS: &str = "\
Model  Controller  Cloud/Region  Version  SLA          Timestamp
shop   prod        maas/default  3.5.1    unsupported  09:00:00Z

SAAS   Status  Store  URL
vault  active  core   admin/secrets.vault-pki

App    Version  Status   Scale  Charm     Channel     Rev  Exposed  Message
queue  3.9      blocked    1/2  rabbitmq  3.9/stable  188  yes      no peers yet
probe           active       1  nrpe                    0  no

Unit        Workload  Agent       Machine  Public address  Ports           Message
queue/0*    blocked   executing   0/lxd/1  10.9.0.7        5672,15672/tcp  (start) 2 peers missing
  probe/3   active    idle                 10.9.0.7        icmp            Ready
queue/1     waiting   allocating  1                                        waiting for machine

Machine  State    Address   Inst id  Base          AZ     Message
0/lxd/1  started  10.9.0.7  c-0-1    ubuntu@22.04  rack1  Container started
1        pending            pending  ubuntu@22.04

Offer  Application  Charm     Rev  Connected  Endpoint  Interface  Role
mq     queue        rabbitmq  188  1/2        amqp      rabbitmq   provider

Integration provider  Requirer       Interface  Type         Message
queue:juju-info       probe:general  juju-info  subordinate";

fn squeezed(text: &str) -> String {
    text.lines().map(|line| words(line).join(" ")).collect::<Vec<_>>().join("\n")
}

#[test]
fn aligned_and_squeezed_status_give_the_same_facts() {
    for store in [parse_output("juju status", STATUS), parse_bare(&squeezed(STATUS))] {
        assert_eq!(
            rows::<Model>(&store, "name controller cloud version"),
            ["shop|prod|maas|3.5.1"]
        );
        assert_eq!(
            rows::<Saas>(&store, "model name offer_model offer"),
            ["shop|vault|secrets|vault-pki"]
        );
        assert_eq!(
            rows::<Application>(
                &store,
                "name version status scale charm channel revision exposed message"
            ),
            [
                "queue|3.9|blocked|2|rabbitmq|3.9/stable|188|true|no peers yet",
                "probe||active|1|nrpe|?|0|false|"
            ]
        );
        assert_eq!(
            rows::<Unit>(&store, "unit leader workload agent machine address ports message"),
            [
                "queue/0|true|blocked|executing|0/lxd/1|10.9.0.7|5672, 15672|2 peers missing",
                "probe/3|false|active|idle|0/lxd/1|10.9.0.7||Ready",
                "queue/1|false|waiting|allocating|1|?||waiting for machine",
            ]
        );
        assert_eq!(
            rows::<Machine>(&store, "id state address instance"),
            ["0/lxd/1|started|10.9.0.7|c-0-1", "1|pending|?|pending"]
        );
        assert_eq!(rows::<Offer>(&store, "name application connected"), ["mq|queue|1"]);
        assert_eq!(
            rows::<Relation>(&store, "application endpoint other role"),
            ["queue|juju-info|probe|provider", "probe|general|queue|requirer"]
        );
    }
}

#[test]
fn the_columns_of_version_two_are_read() {
    let store = parse_bare(
        "App Version Status Scale Charm Store Rev OS Notes\nweb 1.2 active 1 nginx jujucharms 7 ubuntu exposed",
    );
    assert_eq!(rows::<Application>(&store, "charm revision exposed message"), ["nginx|7|true|"]);
}

#[test]
fn each_model_keeps_its_own_rows_and_coverage() {
    let store =
        parse_output("juju status", &format!("{STATUS}\n\n{}", STATUS.replace("shop", "lab ")));
    assert_eq!(rows::<Offer>(&store, "model"), ["shop", "lab"]);
    let relations = store.coverage.iter().filter(|record| record.kind == "juju.relation");
    let models: Vec<&str> =
        relations.filter_map(|record| Some(&*record.within.as_ref()?.1)).collect();
    assert_eq!(models, ["shop", "lab"]);
}

#[test]
fn status_of_one_application_covers_nothing() {
    assert!(parse_output("juju status queue --relations", STATUS).coverage.is_empty());
}

#[test]
fn bare_unit_rows_are_recognised() {
    let store = parse_bare(
        "web/0*  error  idle  10.1.4.4  hook failed: \"start\"\nweb/1 [executing] blocked: No database",
    );
    assert_eq!(
        rows::<Unit>(&store, "name agent address message"),
        ["web/0|idle|10.1.4.4|hook failed: \"start\"", "web/1|executing|?|No database"]
    );
}

#[test]
fn a_further_row_of_an_offer_or_space_inherits_its_name() {
    let store = parse_output(
        "juju offers",
        "Offer User Relation id Status Endpoint Interface Role Ingress subnets\n\
         mq admin 4 joined amqp rabbitmq provider 10.8.0.0/24,10.7.0.1/32\n\
         bob 5 suspended amqp rabbitmq provider\n\
         idle -",
    );
    assert_eq!(
        rows::<OfferConnection>(&store, "offer status ingress_subnets"),
        ["mq|joined|10.8.0.0/24, 10.7.0.1/32", "mq|suspended|"]
    );
    assert_eq!(rows::<Offer>(&store, "name connected"), ["mq|?", "idle|0"]);
    let store =
        parse_bare("Name  Space ID  Subnets\nalpha  0\nback  1  10.8.0.0/24\n   10.8.1.0/24");
    assert_eq!(rows::<Subnet>(&store, "space cidr"), ["back|10.8.0.0/24", "back|10.8.1.0/24"]);
}
