"""Every fault, by name."""

from . import dns, network, nodes, workloads

FAULTS = {fault.name: fault for module in (network, dns, nodes, workloads) for fault in module.FAULTS}
