# Names after a dollar sign are filled in by harness/cluster.py.
apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
patches: {directory: /etc/kubernetes/patches}
skipPhases: [addon]
nodeRegistration:
  ignorePreflightErrors: [SystemVerification]
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v$kubernetes
imageRepository: registry.lab.test
networking: {podSubnet: 10.244.0.0/16}
dns: {imageTag: v$coredns}
etcd:
  local: {imageTag: $etcd}
# A privileged container would get a /proc/sys and a /sys that it can write to.
apiServer:
  extraArgs: [{name: allow-privileged, value: "false"}]
# Each would exit if a busy machine made it lose its lease.
controllerManager:
  extraArgs: [{name: leader-elect, value: "false"}]
scheduler:
  extraArgs: [{name: leader-elect, value: "false"}]
---
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
cgroupDriver: cgroupfs
resolvConf: /etc/resolv.conf
# A node may neither lower an OOM score nor raise a limit.
oomScoreAdj: 0
maxOpenFiles: $open_files
# These only shorten the waits after a fix.
evictionPressureTransitionPeriod: 10s
featureGates: {KubeletCrashLoopBackOffMax: true}
crashLoopBackOff: {maxContainerRestartPeriod: 20s}
---
apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
# Without privilege, kube-proxy can write no sysctl.
oomScoreAdj: 0
conntrack: {maxPerCore: 0, tcpCloseWaitTimeout: 0s, tcpEstablishedTimeout: 0s}
iptables: {localhostNodePorts: false}
