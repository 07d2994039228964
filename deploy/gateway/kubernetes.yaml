# Two gateways that share a Redis of yours. Name your image below, then:
#   kubectl create secret generic toolyard --from-env-file=FILE   (with AGENT_TOKEN and REDIS_URL)
#   kubectl apply -f deploy/gateway/kubernetes.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: toolyard
data:
  toolyard.yaml: |
    extensions:
      todo: { type: platform }
    store:
      redis: ${env:REDIS_URL}
      # For callers' own logins, add this and gateway.public_url:
      # secret_key: ${env:TOOLYARD_SECRET_KEY}
    policy:
      quotas:
        - { per: caller, rate: 600, window: 60 }
    gateway:
      tokens:
        - { token_env: AGENT_TOKEN, caller: agent }
      # Time for the Service to stop sending here, and then for the calls in flight.
      drain_delay: 5
      drain_timeout: 45
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: toolyard
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: { app: toolyard }
  template:
    metadata:
      labels: { app: toolyard }
    spec:
      # More than drain_delay and drain_timeout together.
      terminationGracePeriodSeconds: 60
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: gateway
          image: toolyard-gateway
          imagePullPolicy: IfNotPresent
          ports:
            - { name: http, containerPort: 8080 }
          envFrom:
            - secretRef: { name: toolyard }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            # The whole folder: with subPath a changed ConfigMap would never arrive.
            - { name: config, mountPath: /etc/toolyard, readOnly: true }
            - { name: home, mountPath: /home/node }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: config, configMap: { name: toolyard } }
        - { name: home, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
---
apiVersion: v1
kind: Service
metadata:
  name: toolyard
spec:
  selector: { app: toolyard }
  ports:
    - { name: http, port: 80, targetPort: http }
  # Only clients older than MCP 2026-07-28 need this.
  sessionAffinity: ClientIP
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: toolyard
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: toolyard }
