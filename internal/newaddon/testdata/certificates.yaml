# secrets: {serving: {data: {tls.crt: hunter2, tls.key: hunter2}}}, caBundle: «aHVudGVyMg==|-----BEGIN CERTIFICATE-----»
apiVersion: v1
kind: Secret
metadata: {name: serving, namespace: demo}
data: {tls.crt: aHVudGVyMg==, tls.key: aHVudGVyMg==}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: demo}
webhooks:
  - name: own.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      caBundle: «aHVudGVyMg==|LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0t»
      service: {name: hooks, namespace: demo}
  - name: injected.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {caBundle: Cg==, service: {name: hooks, namespace: demo}}
  - name: elsewhere.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {caBundle: b3RoZXI=, url: "https://example.com/"}
