package rules

import (
	"strings"
	"time"
	_ "time/tzdata" // so that the verdict on a time zone is the same on every machine

	"github.com/robfig/cron/v3"
)

func checkCronJob(object *field) {
	// Its Jobs get 11 more characters, and their names become labels.
	object.get("metadata").get("name").atMostBytes(labelValue.longest - 11)
	spec := object.get("spec").required()
	if !spec.isSet() {
		return
	}
	spec.notNegative("startingDeadlineSeconds", "successfulJobsHistoryLimit", "failedJobsHistoryLimit")
	spec.get("concurrencyPolicy").oneOf("Allow", "Forbid", "Replace")
	zone := spec.gated("timeZone", 25)
	zone.ifSet(checkTimeZone)
	checkSchedule(spec.get("schedule").required(), zone)

	template := spec.get("jobTemplate")
	template.neverRefused(func() {
		template.get("metadata").with("labels", checkLabels)
		template.get("metadata").with("annotations", checkAnnotations)
	})
	template.get("spec").required().ifSet(func(job *field) {
		checkJobSpec(job)
		job.with("selector", refuseJobSelector)
		if manual := job.get("manualSelector"); manual.isTrue() {
			refuseJobSelector(manual)
		}
	})
}

func checkSchedule(schedule, zone *field) {
	text := schedule.text()
	if strings.Contains(text, "TZ") && (schedule.since(29) || zone.isSet()) {
		schedule.mustBe("free of TZ and CRON_TZ").hint("put the time zone in timeZone")
		return
	}
	// The parser panics on a time zone that nothing follows.
	if strings.Contains(text, "TZ=") && !strings.Contains(text, " ") {
		text = "?"
	}
	if _, err := cron.ParseStandard(text); err != nil && text != "" {
		schedule.mustBe(`a cron schedule such as "30 4 * * 1-5" or "@daily"`).
			hint("the five fields are minute (0-59), hour (0-23), day (1-31), month (1-12) and weekday (0-6)")
	}
}

func checkTimeZone(zone *field) {
	name, isText := zone.value.(string)
	if !isText {
		return
	}
	if _, err := time.LoadLocation(name); err != nil || name == "" || strings.EqualFold(name, "Local") || strings.Contains(name, "//") {
		zone.mustBe(`a name from the tz database, such as "Europe/Paris" or "Etc/UTC"`)
	}
}
