// Package aws holds the types and rules that the addons for AWS share.
package aws

#Region: =~"^[a-z]{2,4}(-[a-z]+)?-[a-z]+-[1-9][0-9]?$" @expect("an AWS region such as eu-west-1")

#RoleARN: =~"^arn:aws(-[a-z]+)*:iam::[0-9]{12}:role/[!-~]*[\\w+=,.@-]$" @expect("an IAM role's ARN, such as arn:aws:iam::123456789012:role/NAME")

// The annotation that gives a service account an IAM role (IRSA).
RoleAnnotation: "eks.amazonaws.com/role-arn"

// A pod gets its role when it starts. With the role in this annotation too, a change replaces the pod.
PodRoleAnnotation: "addgen.dev/role-arn"
