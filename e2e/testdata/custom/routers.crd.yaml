# Rules within and over lists and maps, keys that need escaping, alternatives and an embedded object.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: routers.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Router, plural: routers}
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
              x-kubernetes-validations:
                - rule: "!has(self.routes) || self.routes.all(r, self.listeners.exists(l, l.name == r.listener))"
                  message: each route needs its listener
                - rule: "self.?max__dash__routes.orValue(3) >= size(self.?routes.orValue([]))"
              properties:
                max-routes: {type: integer}
                listeners:
                  type: array
                  minItems: 1
                  maxItems: 8
                  default: [{name: web, port: 80, protocol: HTTP}]
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  x-kubernetes-validations:
                    - {rule: "self.all(a, self.exists_one(b, a.port == b.port && a.protocol == b.protocol))", message: ports must differ}
                  items:
                    type: object
                    required: [name, port]
                    x-kubernetes-validations:
                      - {rule: "self.protocol == 'HTTPS' ? has(self.hosts) : !has(self.hosts)"}
                      - {rule: "self.port == oldSelf.port", message: a port cannot change}
                    properties:
                      name: {type: string, maxLength: 15}
                      port: {type: integer, minimum: 1, maximum: 65535}
                      protocol: {type: string, maxLength: 5, enum: [HTTP, HTTPS, UDP], default: HTTP}
                      hosts:
                        type: array
                        maxItems: 3
                        x-kubernetes-list-type: set
                        items: {type: string, maxLength: 63, x-kubernetes-validations: [{rule: "self.matches('^[a-z.]+$') && size(self.split('.')) > 1"}]}
                routes:
                  type: array
                  maxItems: 8
                  items:
                    type: object
                    required: [listener]
                    oneOf: [{required: [weights]}, {required: [redirect]}]
                    properties:
                      listener: {type: string, maxLength: 15}
                      from: {type: string, format: cidr}
                      redirect: {type: string, format: uri}
                      weights:
                        type: object
                        maxProperties: 4
                        additionalProperties: {type: integer, x-kubernetes-validations: [{rule: self >= 0}]}
                        x-kubernetes-validations: [{rule: "self.exists_one(k, self[k] > 50)", message: one backend must get most}]
                headers:
                  type: object
                  maxProperties: 4
                  additionalProperties: {type: string, maxLength: 20}
                  x-kubernetes-validations: [{rule: "self.all(k, k.startsWith('x-'))"}]
                options: {type: object, x-kubernetes-preserve-unknown-fields: true}
                fallback:
                  type: object
                  x-kubernetes-embedded-resource: true
                  x-kubernetes-preserve-unknown-fields: true
                  x-kubernetes-validations: [{rule: "self.kind == 'Service' && self.metadata.name != ''"}]
