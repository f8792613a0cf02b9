# Within the cost budget only by its bounds.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pairs.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Pair, plural: pairs}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: array
              maxItems: 100
              items: {type: string, maxLength: 100}
              x-kubernetes-validations: [{rule: "self.all(a, self.exists_one(b, a.contains(b)))"}]
---
# The bounds around a rule count too.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: cells.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Cell, plural: cells}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              maxProperties: 30
              additionalProperties:
                type: array
                maxItems: 30
                items:
                  type: string
                  maxLength: 500
                  x-kubernetes-validations: [{rule: "self.split(',').all(part, part != '')", messageExpression: "'bad: ' + self"}]
---
# A library that Kubernetes 1.29 lacks.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: networks.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Network, plural: networks}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: string
              maxLength: 40
              x-kubernetes-validations: [{rule: "isCIDR(self) && cidr(self).prefixLength() <= 24"}]
---
# Rules about the old value.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: counters.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Counter, plural: counters}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: array
              maxItems: 10
              x-kubernetes-list-type: map
              x-kubernetes-list-map-keys: [name]
              items:
                type: object
                required: [name]
                x-kubernetes-validations: [{rule: "self.count >= oldSelf.count", fieldPath: .count}]
                properties:
                  name: {type: string}
                  count: {type: integer, default: 1, x-kubernetes-validations: [{rule: self > 0, message: count from 1}]}
