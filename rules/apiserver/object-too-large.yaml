format: 1
rules:
  - id: apiserver.object-too-large
    kind: cause
    title: An object exceeds what the API or etcd stores
    about: >-
      Annotations may hold 256 KiB, a ConfigMap or Secret 1 MiB, an etcd request 1.5 MiB and an API request 3 MiB.
      Client-side apply copies the whole object into an annotation, which large CRDs overflow, and Helm keeps a whole
      chart in one Secret. Other writes succeed, unlike when etcd's database is full.
    frequency: common
    message:
      patterns:
        - '(?<reason>etcdserver: request is too large)'
        - '(?<reason>Request entity too large: limit is \d+)'
        - '(?:failed to (?:create|update)|\(RequestEntityTooLarge\)|error when \w+ "[^"]*"): (?<reason>Request entity too large)'
        - '(?<reason>Too long: (?:must have at most|may not be (?:more|longer) than) (?:262144|1048576)(?: bytes| characters)?)'
        - '(?<reason>(?:trying to send|received) message larger than max) \(\d+ vs\. 2097152\)'
        - '(?<reason>metadata\.annotations: Too long)(?::? ?$|: must have(?: at)?$)'
        - '(?<reason>annotations size \d+ is larger than limit 262144)'
      source: ['binary kube-apiserver 1.34.3']
      # Any client relays the answer.
      printed_by: [kube, helm, oc, etcd, argo, flux, fleet, controller, operator, manager, terraform]
      where: it.pasted || it.count > 5
      summary: "The API server refuses an object: {it.reason}."
      nodes: []
      fires_on:
        - 'Error: UPGRADE FAILED: create: failed to create: Request entity too large'
        - 'The CustomResourceDefinition "widgets.example.org" is invalid: metadata.annotations: Too long: must have at most 262144 bytes'
        - 'Error: INSTALLATION FAILED: create: failed to create: Secret "sh.helm.release.v1.shop.v1" is invalid: data: Too long: may not be more than 1048576 bytes'
        - 'Error from server: error when creating "big.yaml": etcdserver: request is too large'
      near_misses:
        - 'The Service "web" is invalid: metadata.labels: Too long: must have at most 63 bytes'
    next:
      - {command: wc -c <manifest>, why: It shows how far over the limit the object is.}
    fix:
      - If the annotations are too long, use `kubectl apply --server-side -f <manifest>`, or your deployment tool's server-side apply.
      - Otherwise split the object, or keep the data in a volume or an image. For a chart, list stray files in .helmignore.
    links: [https://kubernetes.io/docs/reference/using-api/server-side-apply/]
