use super::*;
use crate::facts::Standing;

const NONE: [&str; 0] = [];

#[test]
fn a_message_that_has_stopped_is_past() {
    let log = journal(
        "11:00:00 lost old, 11:56:00 lost burst, 11:56:01 lost burst, 11:56:02 lost burst,
         11:56:03 lost once, 11:59:50 lost new",
    );
    assert_eq!(Incident::captured().log("journal", &log).current(), ["once", "new"]);
}

#[test]
fn a_slow_rhythm_is_given_time_but_two_incidents_are_no_rhythm() {
    let hourly: Vec<String> = (4..12).map(|hour| format!("{hour:02}:20:00 lost hourly")).collect();
    let log = journal(&format!("03:00:00 lost twice, {}, 11:21:00 lost twice", hourly.join(",")));
    assert_eq!(Incident::captured().log("journal", &log).current(), ["hourly"]);
}

#[test]
fn a_later_recovery_clears_only_what_it_names() {
    let log = journal(
        "11:59:00 found c, 11:59:01 lost a, 11:59:02 lost b, 11:59:03 lost c, 11:59:04 found a",
    );
    assert_eq!(Incident::captured().log("journal", &log).current(), ["b", "c"]);
    assert_eq!(Incident::pasted().log("paste", &log).current(), ["b", "c"]);
}

#[test]
fn a_lasting_message_holds_until_it_is_restated_or_its_program_restarts() {
    let log = journal("08:00:00 using a, 09:00:00 using b, 11:59:00 fine");
    assert_eq!(Incident::captured().log("journal", &log).current(), ["b"]);
    let ready = || Incident::captured().pod(true, 1, "09:00:00", "09:00:10");
    assert_eq!(ready().log("web.log", &cri("09:00:01 using a")).current(), ["a"]);
    assert_eq!(ready().log("web.log", &cri("08:00:01 using a")).current(), NONE);
}

#[test]
fn a_ready_pod_has_overcome_what_came_before_but_not_what_goes_on() {
    let incident = Incident::captured().pod(true, 0, "11:58:00", "11:59:00");
    assert_eq!(incident.log("web.log", &cri("11:58:50 lost a, 11:59:50 lost b")).current(), ["b"]);
}

#[test]
fn a_log_without_times_takes_them_from_its_copy_on_the_node() {
    let current = |on_node: &str, printed: &str| {
        let incident = Incident::captured().pod(true, 1, "11:56:00", "11:56:00");
        incident.log("web/1.log", &cri(on_node)).log("web/logs.txt", printed).current()
    };
    assert_eq!(current("11:56:05 lost a", "lost a\n"), NONE);
    assert_eq!(current("11:56:05 lost a", "lost a\nlost b\n"), ["b"]);
    assert_eq!(current("11:56:05 lost a", "lost a\nlost a\n"), ["a"]);
    assert_eq!(current("11:55:00 lost a", "lost a\n"), ["a"]);
    assert_eq!(current("11:59:55 lost a", "lost a\n"), ["a", "a"]);
}

#[test]
fn a_lost_node_does_not_revive_the_trouble_of_a_pod_that_had_gone_before() {
    let log = journal(
        r#"11:52:00 lost early pod="shop/early", 11:57:50 lost late pod="shop/late", 11:58:00 fine"#,
    );
    let incident =
        Incident::captured().node("Unknown", "11:59:00").pod(true, 0, "09:00:00", "09:00:00");
    assert_eq!(incident.log("journal", &log).current(), ["late"]);
}

#[test]
fn start_up_noise_is_past_only_once_some_time_has_gone_by() {
    let started = |time: &str| {
        Incident::captured()
            .pod(true, 0, time, time)
            .log("web.log", &cri(&format!("{time} lost a")))
    };
    assert_eq!(started("11:56:00").current(), NONE);
    assert_eq!(started("11:59:40").current(), ["a"]);
}

#[test]
fn the_previous_run_counts_only_while_the_container_keeps_crashing() {
    let previous = |incident: Incident| incident.log("web-previous.log", "lost a").current();
    assert_eq!(previous(Incident::captured().pod(true, 40, "05:00:00", "05:00:00")), NONE);
    assert_eq!(previous(Incident::captured().pod(true, 40, "11:59:55", "11:59:55")), ["a"]);
    assert_eq!(previous(Incident::captured().pod(false, 40, "05:00:00", "05:00:00")), ["a"]);
}

#[test]
fn an_unready_pods_first_and_last_words_hold_however_old() {
    let log = cri("05:00:01 lost first, 06:00:00 lost between, 07:00:00 lost last");
    let incident = Incident::captured().pod(false, 0, "05:00:00", "05:00:00");
    assert_eq!(incident.log("web.log", &log).current(), ["first", "last"]);
}

#[test]
fn a_failed_units_last_words_hold_however_old() {
    let units = |state: &str| {
        let row =
            format!("UNIT LOAD ACTIVE SUB DESCRIPTION\nkubelet.service loaded {state} Node agent");
        let incident = Incident::captured().output("systemctl list-units --all", &row);
        incident.log("journal", &journal("05:00:00 lost a, 06:00:00 lost b")).current()
    };
    assert_eq!(units("failed failed"), ["b"]);
    assert_eq!(units("active running"), NONE);
}

#[test]
fn a_node_that_became_ready_later_contradicts_its_log() {
    let log = journal("11:58:00 lost a, 11:59:30 lost b");
    assert_eq!(Incident::captured().node("True", "11:59:00").log("journal", &log).current(), ["b"]);
}

#[test]
fn a_ready_nodes_start_up_event_is_past_and_a_later_one_is_not() {
    let incident = Incident::captured().node("True", "11:54:00").events(
        "default   5m   Warning   Trouble   node/oak   lost early
default   2m   Warning   Trouble   node/oak   lost late",
    );
    assert_eq!(incident.current(), ["late"]);
}

#[test]
fn the_events_around_a_nodes_failure_hold() {
    let incident = Incident::captured().node("Unknown", "11:00:00").events(
        "default   3h   Warning   Trouble   node/oak   lost early
default   62m   Warning   Trouble   node/oak   lost near",
    );
    assert_eq!(incident.current(), ["near"]);
}

#[test]
fn a_pods_events_are_past_once_it_is_ready_gone_or_further_on() {
    let events = "shop   50m   Warning   FailedMount   pod/web   lost mount
shop   45m   Normal   Pulling   pod/web   Pulling image
shop   40m   Warning   Failed   pod/web   lost image
shop   5s   Warning   Failed   pod/cart   lost cart";
    let pod = |ready| Incident::captured().pod(ready, 0, "11:15:00", "11:30:00").events(events);
    assert_eq!(pod(false).current(), ["image"]);
    assert_eq!(pod(true).current(), NONE);
    let store = pod(false).judged();
    let standings: Vec<bool> =
        store.of_kind("k8s.event").iter().map(|fact| fact.is_current()).collect();
    assert_eq!(standings, [false, true, true, false]);
}

#[test]
fn an_excerpt_ages_only_against_its_own_log() {
    let incident = Incident::pasted()
        .output("date -R", NOON)
        .log("paste", &journal("03:00:00 lost old, 08:30:00 lost a, 09:00:00 fine"))
        .events("shop   3h   Warning   Failed   pod/web   lost b");
    assert_eq!(incident.current(), ["a", "b"]);
}

#[test]
fn a_superseded_fact_is_left_alone() {
    let mut incident = Incident::captured().log("journal", &journal("03:00:00 lost a"));
    incident.store.of_kind_mut("lost")[0].standing = Standing::Superseded(2);
    assert_eq!(incident.judged().of_kind("lost")[0].standing, Standing::Superseded(2));
}

#[test]
fn only_a_controllers_latest_attempt_to_create_a_pod_holds() {
    let incident = Incident::pasted().events(
        "shop   50s   Warning   FailedCreate   replicaset/web   lost web
shop   50s   Normal   SuccessfulCreate   replicaset/web   Created pod: web-x7k2p
shop   20s   Warning   FailedCreate   replicaset/cart   lost cart
shop   50s   Normal   SuccessfulCreate   replicaset/cart   Created pod: cart-x7k2p",
    );
    assert_eq!(incident.current(), ["cart"]);
}

#[test]
fn a_failure_to_place_a_pod_is_over_once_a_later_event_shows_it_placed() {
    let incident = Incident::pasted().events(
        "shop   9m   Warning   FailedScheduling   pod/web   lost web
shop   9m   Normal   Scheduled   pod/web   Successfully assigned
shop   9m   Normal   Scheduled   pod/cart   Successfully assigned
shop   2m   Warning   FailedScheduling   pod/cart   lost cart",
    );
    assert_eq!(incident.current(), ["cart"]);
}

#[test]
fn a_failure_to_set_a_pod_up_is_over_once_the_kubelet_has_got_further() {
    let incident = Incident::pasted().events(
        r#"shop   9m   Warning   FailedAttachVolume   pod/web   lost web
shop   8m   Normal   Started   pod/web   Started container web
shop   9m   Normal   Started   pod/cart   Started container cart
shop   2m   Warning   FailedCreatePodSandBox   pod/cart   lost cart
shop   9m   Warning   Failed   pod/till   Failed to pull image "till:1": lost till
shop   9m   Warning   Failed   pod/till   Error: ErrImagePull, lost bare
shop   8m   Normal   Pulled   pod/till   Successfully pulled image "till:1" in 2s
shop   9m   Warning   Failed   pod/mail   Failed to pull image "mail:1": lost mail
shop   8m   Normal   Pulled   pod/mail   Container image "sidecar:1" already present on machine"#,
    );
    assert_eq!(incident.current(), ["cart", "mail"]);
}

#[test]
fn a_runtimes_line_is_over_sooner_where_all_pods_are_ready() {
    let log = journal("11:58:30 lost a, 11:59:30 lost b");
    let current = |ready| {
        let incident = Incident::captured().node("True", "08:00:00");
        incident.pod(ready, 0, "08:00:00", "08:00:00").log("journal", &log).current()
    };
    assert_eq!(current(true), ["b"]);
    assert_eq!(current(false), ["a", "b"]);
}

#[test]
fn a_rare_undated_line_of_a_pod_that_has_long_been_ready_is_of_unknown_standing() {
    let standing = |started: &str, log: &str| {
        let store =
            Incident::captured().pod(true, 0, started, started).log("web.log", log).judged();
        store.of_kind("lost")[0].standing.name()
    };
    assert_eq!(standing("11:50:00", "lost a"), "unknown");
    assert_eq!(standing("11:58:00", "lost a"), "current");
    assert_eq!(standing("11:50:00", "lost a\nlost a\nlost a"), "current");
}

#[test]
fn a_line_without_a_zone_ages_in_a_log_whose_other_lines_have_one() {
    let log = klog("05:00:01 lost a") + "2024-03-04T05:00:02Z [INFO] fine\n";
    let incident = Incident::captured().pod(true, 0, "04:00:00", "04:00:00");
    assert_eq!(incident.log("web.log", &log).current(), NONE);
}

#[test]
fn a_line_without_its_pods_name_is_over_with_the_line_that_has_it() {
    let log = journal(r#"11:59:30 lost a, 11:59:30 lost a pod="shop/web", 11:59:31 lost b"#);
    let current = |ready| {
        Incident::captured().pod(ready, 0, "11:59:40", "11:59:40").log("journal", &log).current()
    };
    assert_eq!(current(true), ["b"]);
    assert_eq!(current(false), ["a", "a", "b"]);
}

#[test]
fn a_failed_node_is_not_blamed_for_what_preceded_its_being_ready() {
    let event = "apiVersion: v1
kind: Event
metadata: {name: oak.1, namespace: default}
involvedObject: {kind: Node, name: oak}
reason: NodeReady
message: 'Node oak status is now: NodeReady'
lastTimestamp: '2024-03-04T11:55:00Z'
";
    let log = journal("11:54:50 lost before, 11:57:00 lost since");
    let down = || Incident::captured().node("False", "11:58:00").log("journal", &log);
    assert_eq!(down().current(), ["before", "since"]);
    assert_eq!(down().output("kubectl get events -A -o yaml", event).current(), ["since"]);
}

#[test]
fn a_refusal_by_a_kubelet_is_over_once_its_node_is_ready_again() {
    let log = cri("11:58:00 lost link: dial tcp 10.0.0.7:10250: connect: connection refused");
    let with_node = |ready, since| {
        let incident = Incident::captured().pod(true, 0, "09:00:00", "09:00:00");
        incident.node(ready, since).log("web.log", &log).current()
    };
    assert_eq!(with_node("True", "11:59:00"), NONE);
    assert_eq!(with_node("True", "09:00:00"), ["link"]);
    assert_eq!(with_node("Unknown", "11:59:00"), ["link"]);
}

#[test]
fn a_fresh_line_about_an_unlisted_pod_is_past_if_the_list_is_later() {
    let about = |pod: &str, clock: &str, ready| {
        let line = format!(r#"E0304 11:59:30.000000 1 a.go:1] "lost it" pod="shop/{pod}""#);
        let clock = NOON.replace("12:00:00", clock);
        let incident = Incident::new().output("date -R", &clock).pod(true, 0, ready, ready);
        incident.log("journal", &journal(&format!("11:59:30 {line}"))).current()
    };
    assert_eq!(about("cart", "11:59:20", "11:59:10"), ["it"]);
    assert_eq!(about("cart", "11:59:20", "11:59:35"), NONE);
    assert_eq!(about("cart", "11:59:50", "11:59:10"), NONE);
    assert_eq!(about("etcd-oak", "11:59:50", "11:59:35"), ["it"]);
}

#[test]
fn a_controllers_line_about_a_refused_pod_goes_by_its_events() {
    let log = journal(
        r#"11:59:50 err="sync \"shop/web-5d8f\" failed with pods is forbidden: lost room""#,
    );
    let refused = "shop   9s   Warning   FailedCreate   replicaset/web-5d8f   Error creating";
    let created = "shop   5s   Normal   SuccessfulCreate   replicaset/web-5d8f   Created pod";
    let incident = || Incident::captured().log("journal", &log);
    assert_eq!(incident().current(), ["room"]);
    assert_eq!(incident().events(refused).current(), ["room"]);
    assert_eq!(incident().events(&format!("{refused}\n{created}")).current(), NONE);
}
