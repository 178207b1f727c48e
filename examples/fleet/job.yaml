# Rescans an archive of bundles in four shards. docs/fleets.md describes it.
apiVersion: batch/v1
kind: Job
metadata:
  name: netopsy-rescan
spec:
  completionMode: Indexed
  # The N of --shard below must equal this.
  completions: 4
  parallelism: 4
  backoffLimitPerIndex: 3
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: netopsy
          image: netopsy:0.1.0
          command:
            - /netopsy
            - batch
            - --from-list=/archive/inputs.txt
            - --output-dir=/archive/reports
            - --shard=$(JOB_COMPLETION_INDEX)/4
            - --jobs=2
          resources:
            requests: {cpu: "2", memory: 1Gi}
            limits: {memory: 3Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: archive, mountPath: /archive}
      volumes:
        - name: archive
          persistentVolumeClaim: {claimName: bundle-archive}
