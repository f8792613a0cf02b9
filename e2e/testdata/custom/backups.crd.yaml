# Defaults that rules depend on, rules across fields, and the libraries for durations, quantities, URLs and text.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: backups.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Backup, plural: backups}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          x-kubernetes-validations:
            - {rule: "self.metadata.name.startsWith(self.spec.tier)", message: the name must start with the tier}
            - {rule: "!has(self.status)", message: the server drops status before it applies this rule}
          properties:
            status: {type: object, properties: {phase: {type: string, default: New}}}
            spec:
              type: object
              required: [target]
              x-kubernetes-validations:
                - {rule: "self.keep.least <= self.keep.most", fieldPath: .keep.least, reason: FieldValueForbidden}
                - {rule: "self.tier != 'gold' || self.copies >= 2", messageExpression: "'the tier ' + self.tier + ' needs two copies'"}
                - {rule: "!has(self.timeout) || duration(self.timeout) < duration(self.every)"}
                - {rule: "has(self.key) == self.encrypted", message: a key goes with encryption}
              properties:
                tier: {type: string, enum: [gold, silver], maxLength: 6, default: silver, x-kubernetes-validations: [{rule: self == oldSelf}]}
                copies: {type: integer, format: int32, minimum: 1, maximum: 600, default: 1}
                every: {type: string, maxLength: 16, default: 24h, x-kubernetes-validations: [{rule: "duration(self) >= duration('1m')"}]}
                timeout: {type: string, maxLength: 16, nullable: true}
                encrypted: {type: boolean, default: false}
                key: {type: string, format: byte, minLength: 4}
                until: {type: string, format: date-time, x-kubernetes-validations: [{rule: "self > timestamp('2020-01-01T00:00:00Z')"}]}
                id: {type: string, format: uuid}
                ratio: {type: number, exclusiveMinimum: true, minimum: 0, x-kubernetes-validations: [{rule: self <= 2.0}]}
                quota: {type: string, maxLength: 20, x-kubernetes-validations: [{rule: "isQuantity(self) && quantity(self).isGreaterThan(quantity('1Mi'))"}]}
                parallel:
                  x-kubernetes-int-or-string: true
                  x-kubernetes-validations: [{rule: "type(self) == int ? self % 2 == 0 : self.endsWith('%')"}]
                keep:
                  type: object
                  default: {}
                  properties:
                    least: {type: integer, default: 2}
                    most: {type: integer, default: 30, multipleOf: 2}
                target:
                  type: object
                  x-kubernetes-validations: [{rule: "[has(self.url), has(self.claim)].exists_one(set, set)", message: give a URL or a claim}]
                  properties:
                    url: {type: string, maxLength: 60, x-kubernetes-validations: [{rule: "isURL(self) && url(self).getScheme() in ['https', 's3']"}]}
                    claim: {type: string, pattern: "^[a-z0-9-]+$"}
                    namespace: {type: string, maxLength: 63, x-kubernetes-validations: [{rule: "self == self.lowerAscii() && !self.contains(' ')"}]}
