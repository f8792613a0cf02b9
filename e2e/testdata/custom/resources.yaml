{apiVersion: example.com/v1, kind: Backup, metadata: {name: silver-logs}, spec: {target: {claim: logs, namespace: apps}, keep: {most: 2}, timeout: 23h}}
---
apiVersion: example.com/v1
kind: Backup
metadata: {name: gold-orders}
spec:
  tier: gold
  copies: 2
  every: 1h
  timeout: 50m
  encrypted: true
  key: c2VjcmV0
  until: "2031-05-01T00:00:00Z"
  id: 123e4567-e89b-42d3-a456-426614174000
  ratio: 2
  quota: 10Gi
  parallel: 4
  keep: {least: 30, most: 30}
  target: {url: "s3://backups/orders"}
---
apiVersion: example.com/v1
kind: Backup
metadata: {name: silver-mail}
spec: {tier: silver, copies: 1, timeout: null, encrypted: false, ratio: 0.5, parallel: 25%, keep: {least: 1}, target: {url: "https://example.com/mail"}}
status: {phase: Done}
---
{apiVersion: example.com/v1, kind: Router, metadata: {name: plain}, spec: {routes: [{listener: web, redirect: "https://example.com"}]}}
---
apiVersion: example.com/v1
kind: Router
metadata: {name: edge}
spec:
  max-routes: 2
  listeners:
    - {name: web, port: 80}
    - {name: secure, port: 443, protocol: HTTPS, hosts: [example.com, shop.example.com]}
    - {name: quic, port: 443, protocol: UDP}
  routes:
    - {listener: secure, from: 10.0.0.0/8, weights: {blue: 99, green: 1}}
    - {listener: quic, weights: {blue: 100, green: 0}}
  headers: {x-team: shop, x-tier: gold}
  options: {retries: 2, on: [reset]}
  fallback: {apiVersion: v1, kind: Service, metadata: {name: sorry}, spec: {type: ClusterIP}}
