format: 1
rules:
  - id: openshift.scc-refuses-pod
    kind: cause
    title: No security context constraint admits the pod
    about: >-
      OpenShift runs pods under a user from their namespace's range, without privileges or host access, unless their
      service account may use a wider constraint. Charts that fix runAsUser or fsGroup are refused, and no pod is
      made. Pod security admission is another check, which says "violates PodSecurity".
    frequency: common
    uses: [openshift]
    explains_in_subject: [workload.pods-not-created, workload.short-of-replicas]
    proofs:
      - confidence: likely
        match:
          event: {fact: k8s.event.failed_create, where: "event.message.contains('against any security context constraint')"}
        summary: No security context constraint admits the pods of {event.object}.
        subjects: ['{event.workload}']
        nodes: []
    message:
      patterns:
        - 'unable to validate against any security context constraint'
        - 'Forbidden: not usable by user or serviceaccount'
        - 'provider restricted(?:-v2)?: \S+ Invalid value'
      source: [openshift/apiserver-library-go pkg/securitycontextconstraints/sccadmission/admission.go]
      printed_by: [oc, kube, helm, controller, operator, manager]
      where: it.pasted
      summary: No security context constraint that the pod may use admits it.
      nodes: []
      fires_on:
        - 'Error creating: pods "web-6d94bc8694-" is forbidden: unable to validate against any security context constraint: [provider restricted-v2: .containers[0].runAsUser: Invalid value: 1001: must be in the ranges: [1000650000, 1000659999]]'
      near_misses:
        - 'Error creating: pods "web-6d94bc8694-" is forbidden: violates PodSecurity "restricted:latest": runAsNonRoot != true'
    next:
      - {command: 'oc adm policy scc-subject-review -z <service account> -f <manifest>', why: It names a constraint that would admit the pod.}
    fix:
      - Leave runAsUser, fsGroup and needless privileges out of the pod, so that OpenShift chooses.
      - If it does need them, grant the narrowest constraint that fits, with `oc adm policy add-scc-to-user <constraint> -z <service account> -n {namespace}`.
    links: ['https://github.com/openshift/apiserver-library-go/blob/master/pkg/securitycontextconstraints/sccadmission/admission.go']
