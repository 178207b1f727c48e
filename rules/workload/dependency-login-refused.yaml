format: 1
signals:
  - id: program.login_refused
    source: ['binary postgres 15', 'binary mariadbd 10.11', 'binary redis-server 7.0']
    # The wordings of MongoDB, RabbitMQ and SQL Server were not checked.
    unchecked: true
    patterns:
      - 'password authentication failed for user "(?<user>[^" ]+)"'
      - 'Access denied for user ''(?<user>[^'' ]*)''@\S+ \(using password: (?:YES|NO)'
      - 'WRONGPASS invalid username-password pair'
      - 'NOAUTH (?:Authentication required|HELLO must be called)'
      - 'ACCESS_REFUSED - Login was refused'
      - 'Mongo(?:Server)?Error: (?:bad auth ?: )?Authentication failed'
      - '\(AuthenticationFailed\) Authentication failed'
      - 'Login failed for user ''(?<user>[^'' ]+)'''
      - 'Access denied for user ''(?<user>[^'' ]*)''@''[^'' ]*''(?:$|[^ ])'
      - 'OperationFailure: (?:bad auth ?: )?Authentication failed'
      - 'MongoSecurityException: Exception authenticating'
      - '\bERR invalid password'
      - 'username or password not allowed'
      - '(?:AMQ)?PLAIN login refused: user .(?<user>[\w.-]+)'
      - 'SaslAuthenticationException: Authentication failed'
      - 'unable to authenticate user \[(?<user>[^\] ]+)\] for REST request'
rules:
  - id: workload.dependency-login-refused
    kind: cause
    title: A database or broker refuses the application's password
    about: >-
      The server answers, so the network and DNS work. A database takes its password from the Secret only
      when it first fills its volume, and a pod reads its variables only when it starts. So the two part
      when a Secret is rotated, or a chart is reinstalled over an old claim. A server that is well also
      logs this for any client's mistake.
    frequency: rare
    explains_in_subject: [pod.crash-loop, pod.not-ready, pod.probe-failing]
    proofs:
      - confidence: likely
        match:
          refusal: program.login_refused
        optional:
          owner: {fact: k8s.pod, join: {pod: refusal.pod, namespace: refusal.namespace}, where: owner.pod == refusal.pod}
        where: refusal.pasted || !owner.ready
        summary: The login of {refusal.user ?? a client} is refused, as {refusal.pod ?? a log} reports.
        nodes: []
        subjects: ['{owner.workload}', 'pod/{refusal.namespace}/{refusal.pod}']
      - confidence: possible
        risk_without_harm: true
        match:
          refusal: {fact: program.login_refused, where: refusal.count > 20 && has(refusal.pod)}
        summary: "{refusal.pod} keeps reporting that the login of {refusal.user ?? a client} is refused."
        nodes: []
        subjects: ['pod/{refusal.namespace}/{refusal.pod}']
    next:
      - {command: 'kubectl -n {namespace} get secrets,pvc,pods', why: 'A Secret that is younger than the database''s claim, or changed since the pod started, is the usual reason.'}
    fix:
      - Put the password that the server knows into the Secret, with no newline at its end, or change it on the server. Then restart the pods that read it.
    links: ['https://postgresql.org/docs/12/client-authentication-problems.html']
