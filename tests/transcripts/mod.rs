//! A small shop on four nodes, printed as an operator's long session with kubectl and systemctl.
//!
//! Even when healthy it is noisy, as a cluster is just after its manifests were applied: probes failed
//! at start, service accounts came late, a claim took a moment to bind, and one pod restarted long ago.

mod describe;
mod tables;

pub const NAMESPACE: &str = "market";

pub struct Cluster {
    pub apps: Vec<App>,
    pub nodes: Vec<Node>,
    /// Its resource, use and limit.
    pub quota: Option<[&'static str; 3]>,
    /// The phase of the cache's claim, if it exists, and its latest event.
    pub claim: Option<(&'static str, &'static str)>,
}

pub struct Node {
    pub name: &'static str,
    pub cordoned: bool,
    pub taint: Option<&'static str>,
    /// The status, reason and message of its Ready condition.
    pub ready: [&'static str; 3],
    pub stopped_unit: Option<&'static str>,
}

/// A Deployment of one pod, and its Service.
pub struct App {
    pub name: &'static str,
    pub number: usize,
    pub port: u16,
    pub service: Option<Service>,
    pub env: Vec<(String, String)>,
    pub node_selector: &'static str,
    pub memory_limit: &'static str,
    pub liveness: String,
    pub readiness: String,
    pub pod: Option<Pod>,
    /// Why its ReplicaSet cannot create the pod.
    pub refusal: Option<String>,
    pub log: Vec<String>,
}

pub struct Service {
    pub selector: String,
    pub target: String,
    pub protocol: &'static str,
}

pub struct Pod {
    pub node: Option<&'static str>,
    pub status: &'static str,
    pub ready: bool,
    pub restarts: u32,
    /// The reason and code of its container's last exit.
    pub last_exit: Option<(&'static str, u8)>,
    /// Type, reason, age, source and message, separated by `|`.
    pub events: Vec<String>,
}

const APPS: [(&str, u16); 12] = [
    ("accounts", 7100),
    ("basket", 7200),
    ("cache", 6379),
    ("catalog", 7300),
    ("delivery", 7400),
    ("invoices", 7500),
    ("mailer", 7600),
    ("orders", 7700),
    ("pricing", 7800),
    ("reviews", 7900),
    ("search", 8100),
    ("storefront", 8080),
];
const NODES: [&str; 4] = ["larch-0", "larch-1", "larch-2", "larch-3"];

pub fn probe(action: &str) -> String {
    format!("{action} delay=5s timeout=1s period=10s #success=1 #failure=3")
}

impl App {
    fn new(number: usize, (name, port): (&'static str, u16)) -> Self {
        let check = probe(&format!("grpc <pod>:{port}"));
        let mut app = Self {
            name,
            number,
            port,
            service: Some(Service {
                selector: format!("app={name}"),
                target: port.to_string(),
                protocol: "TCP",
            }),
            env: vec![("PORT".into(), port.to_string())],
            node_selector: "<none>",
            memory_limit: "256Mi",
            liveness: check.clone(),
            readiness: check,
            pod: None,
            refusal: None,
            log: (0..45).map(|n| format!("INFO request {n} served status=200 ms=1{n}")).collect(),
        };
        let node = NODES[1 + number % 3];
        let refused = format!("dial tcp {}:{port}: connect: connection refused", app.pod_ip());
        let events = vec![
            format!("Normal|Scheduled|3m|default-scheduler|Successfully assigned it to {node}"),
            "Normal|Pulled|3m|kubelet|Container image already present on machine".into(),
            "Normal|Started|3m|kubelet|Started container app".into(),
            format!(
                "Warning|Unhealthy|2m50s (x2 over 3m)|kubelet|Readiness probe failed: {refused}"
            ),
        ];
        let (status, ready, restarts, last_exit) = ("Running", true, 0, None);
        app.pod = Some(Pod { node: Some(node), status, ready, restarts, last_exit, events });
        app
    }

    pub fn replica_set(&self) -> String {
        format!("{}-6d5f8c7b9", self.name)
    }

    pub fn pod_name(&self) -> String {
        format!("{}-x7k2p", self.replica_set())
    }

    pub fn pod_ip(&self) -> String {
        format!("10.244.{}.{}", 1 + self.number % 3, 20 + self.number)
    }

    pub fn service_ip(&self) -> String {
        format!("10.96.40.{}", 20 + self.number)
    }

    pub fn running(&mut self) -> &mut Pod {
        self.pod.as_mut().unwrap()
    }

    fn is_ready(&self) -> bool {
        self.pod.as_ref().is_some_and(|pod| pod.ready)
    }

    fn endpoints(&self, service: &Service) -> String {
        if !self.is_ready() || service.selector != format!("app={}", self.name) {
            return "<none>".into();
        }
        let port = service.target.parse::<u16>();
        port.map_or("<none>".into(), |port| format!("{}:{port}", self.pod_ip()))
    }
}

impl Cluster {
    pub fn healthy() -> Self {
        let nodes = NODES.map(|name| Node {
            name,
            cordoned: false,
            taint: (name == NODES[0]).then_some("node-role.kubernetes.io/control-plane:NoSchedule"),
            ready: ["True", "KubeletReady", "kubelet is posting ready status"],
            stopped_unit: None,
        });
        let apps = APPS.into_iter().enumerate().map(|(number, app)| App::new(number, app));
        let mut cluster = Self {
            apps: apps.collect(),
            nodes: nodes.into(),
            quota: None,
            claim: Some(("Bound", "")),
        };
        let addresses =
            APPS[..11].iter().map(|(name, port)| (name.to_uppercase(), format!("{name}:{port}")));
        let optional = ("CHATBOT".to_owned(), "chatbot:80".to_owned());
        let settings = addresses.chain([optional]).map(|(name, at)| (format!("{name}_ADDR"), at));
        cluster.app("storefront").env.extend(settings);
        let late = "Warning|FailedScheduling|3m5s|default-scheduler|0/4 nodes are available: pod \
                    has unbound immediate PersistentVolumeClaims.";
        cluster.app("cache").running().events.insert(0, late.into());
        let mailer = cluster.app("mailer").running();
        (mailer.restarts, mailer.last_exit) = (1, Some(("Error", 1)));
        cluster
    }

    pub fn app(&mut self, name: &str) -> &mut App {
        self.apps.iter_mut().find(|app| app.name == name).unwrap()
    }

    fn pods(&self) -> impl Iterator<Item = (&App, &Pod)> {
        self.apps.iter().filter_map(|app| Some((app, app.pod.as_ref()?)))
    }

    fn services(&self) -> impl Iterator<Item = (&App, &Service)> {
        self.apps.iter().filter_map(|app| Some((app, app.service.as_ref()?)))
    }

    pub fn transcript(&self) -> String {
        let mut commands = tables::all(self);
        commands.extend(describe::all(self));
        commands.extend(
            self.pods().map(|(app, _)| (format!("logs {}", app.pod_name()), self.log(app))),
        );
        let kubectl = commands
            .into_iter()
            .map(|(command, output)| format!("$ kubectl {command} -n {NAMESPACE}\n{output}"));
        kubectl.chain(self.nodes.iter().flat_map(Node::units)).collect()
    }

    /// The storefront calls every Service, and logs a refusal by each that has no endpoints.
    fn log(&self, app: &App) -> String {
        if app.pod.as_ref().is_some_and(|pod| pod.status != "Running" && pod.restarts == 0) {
            return String::new();
        }
        let down = self.services().filter(|(other, service)| {
            app.name == "storefront" && other.endpoints(service) == "<none>"
        });
        let refusals = down.map(|(other, _)| {
            let address = format!("{}:{}", other.service_ip(), other.port);
            format!("ERROR call failed: dial tcp {address}: connect: connection refused")
        });
        let lines = app.log.iter().cloned().chain(refusals).enumerate();
        lines.map(|(second, line)| format!("2024-05-07T09:14:{second:02}.000Z {line}\n")).collect()
    }
}

impl Node {
    fn is_control_plane(&self) -> bool {
        self.name == NODES[0]
    }

    fn units(&self) -> Vec<String> {
        let scheduler = self.is_control_plane().then_some("kube-scheduler");
        let units = ["kubelet", "containerd", "kube-proxy"].into_iter().chain(scheduler);
        units.map(|unit| self.status_of(unit)).collect()
    }

    fn status_of(&self, unit: &str) -> String {
        let node = self.name;
        let (bullet, state) = if self.stopped_unit == Some(unit) {
            ('○', "inactive (dead) since Tue 2024-05-07 09:12:40 UTC; 2min 20s ago")
        } else {
            ('●', "active (running) since Mon 2024-05-06 07:00:00 UTC; 1 day 2h ago")
        };
        let message = match unit {
            "kube-scheduler" => format!(
                "\"Unable to schedule pod; no fit; waiting\" pod=\"{NAMESPACE}/cache-5c4b7d9f8-q2w4z\" \
                 err=\"0/4 nodes are available: 4 Insufficient cpu.\""
            ),
            _ => "\"Periodic sync finished\" elapsed=\"12ms\"".to_owned(),
        };
        let journal = (0..10).map(|n| {
            format!("May 07 09:11:0{n} {node} {unit}[811]: I0507 09:11:0{n}.100200     811 sync.go:71] {message}\n")
        });
        format!(
            "root@{node}:~# systemctl status {unit}
{bullet} {unit}.service - {unit}
     Loaded: loaded (/etc/systemd/system/{unit}.service; enabled; preset: enabled)
     Active: {state}
   Main PID: 811 ({unit})

{}",
            journal.collect::<String>()
        )
    }
}
