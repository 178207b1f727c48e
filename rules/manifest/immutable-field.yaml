format: 1
signals:
  - id: api.field_immutable
    patterns:
      - '(?:(?<kind>[A-Z]\w+)(?:\.[a-z0-9.]+)? "(?<name>%{NAME})" is invalid: \[?(?<field>[\w.\[\]]+): .*)?: (?:field is immutable|may not change once set|cannot change roleRef)'
      - '(?:"(?<name>%{NAME})" is invalid: )?(?<field>spec): Forbidden: (?:updates to statefulset spec for fields other than|pod updates may not change fields|spec is immutable after creation|is immutable after creation)'
      - '(?<field>\w+): Forbidden: updates to \w+ are forbidden'
      - '(?<field>[\w.]+): Forbidden: [\w.]+ is immutable after creation'
      - 'Forbidden: updates to statefulset (?<field>spec) for fields'
    source: [binary kube-apiserver 1.34.3]
rules:
  - id: manifest.immutable-field
    kind: cause
    title: An update changes a field that cannot change
    about: >-
      Some fields are fixed once an object exists: a workload's selector, a Job's template, a StatefulSet's
      claims, a Service's cluster address, a binding's role. The new object is valid by itself, and the old
      one stays as it was. A chart that renames its labels does this on upgrade.
    frequency: common
    proofs:
      - confidence: likely
        match:
          fixed: {fact: api.field_immutable, where: fixed.pasted}
        unless_seen:
          other: {fact: symptom, where: "!other.id.matches('^(helm[.]|object[.]condition-failing|event[.]warning-recurs)')"}
        summary: &summary The update changes {fixed.field ?? a field} of {fixed.name ?? an object}, which is fixed once it exists.
        nodes: []
      - confidence: likely
        risk_without_harm: true
        match:
          fixed: {fact: api.field_immutable, where: "fixed.pasted || fixed.count >= 10"}
        summary: *summary
        nodes: []
      - confidence: likely
        match:
          stalled: {fact: k8s.condition, where: "stalled.message.matches(': field is immutable|Forbidden: updates to statefulset spec')"}
        summary: "{stalled.object} cannot be applied: {stalled.message}"
        nodes: []
    next:
      - {command: 'kubectl get {fixed.kind} {fixed.name} -n <namespace> -o yaml', why: It shows the value that the field must keep.}
    fix:
      - Keep the field's present value in the manifest or chart, or create the object under a new name.
      - do: Or delete the object and apply it again. With `--cascade=orphan` a workload's pods keep running.
        loses: the object and its pods; for a Service its addresses, and for a claim perhaps its data
        backup: kubectl get {fixed.kind} {fixed.name} -n <namespace> -o yaml > object.yaml
    links: ['https://kubernetes.io/docs/concepts/workloads/controllers/deployment/']
