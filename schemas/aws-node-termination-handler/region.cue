package nth

// Without AWS_REGION, the handler looks in the queue's URL for a region that its
// AWS SDK lists, and exits if it finds none. This is a group of its own because
// it reads the URL, which differs in every cluster.
Rules: region: [_]: {
	params:  _
	version: _

	rules: regionUnknownToSDK: {
		when: params.region == _|_ && params.queueURL !~ [for sdk in _sdkRegions if version >= sdk.since {sdk.pattern}][0]
		code: "missing-field"
		blame: ["region", "queueURL"]
		message: "this version of the handler does not know the region in queueURL, and would exit"
		hint:    "name that region in region"
	}
}

// Newest first.
_sdkRegions: [
	{since: 1_023_000, pattern: "\(_regions2023)|eu-isoe-west-1"},
	{since: 1_021_000, pattern: _regions2023},
	{since: 1_020_000, pattern: "\(_regions2022)|ap-southeast-4"},
	{since: 1_019_000, pattern: _regions2022},
	{since: 0, pattern: _regions2021},
]

_regions2021: "us-(east|west)-[12]|eu-(west-[123]|(central|north|south)-1)|ap-(northeast-[123]|southeast-[12]|(east|south)-1)|" +
		"(af|me)-south-1|ca-central-1|sa-east-1|cn-north(west)?-1|us-gov-(east|west)-1|us-isob?-east-1"
_regions2022: "\(_regions2021)|ap-south-2|ap-southeast-3|eu-(central|south)-2|me-central-1|us-iso-west-1"
_regions2023: "\(_regions2022)|ap-southeast-4|ca-west-1|il-central-1"
