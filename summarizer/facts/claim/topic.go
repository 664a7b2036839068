package claim

import (
	"cmp"
	"strings"
)

// Running reports whether a measure or topic is a total that grows as its event goes on.
func Running(name string) bool {
	switch name {
	case Killed, Injured, Arrested:
		return true
	}
	return runningTopics[name]
}

// Sole reports whether a story has only one figure for a topic, so that two values disagree.
func Sole(topic string) bool { return soleTopics[topic] || runningTopics[topic] }

// Periodic reports whether a topic is measured afresh each time, so that its figures do not correct one another.
func Periodic(topic string) bool {
	topic, _, _ = strings.Cut(topic, " per ")
	return periodicTopics[topic] || strings.HasPrefix(topic, "rise in ") || strings.HasPrefix(topic, "fall in ")
}

// Blank reports whether a label is too bare for a reader to know what was measured: "Rate".
func Blank(label string) bool {
	label, _, _ = strings.Cut(strings.ToLower(label), " per ")
	return blankTopics[label]
}

// General reports whether a label names a sum of which one story may mention many: "Aid".
func General(label string) bool { return generalTopics[strings.ToLower(label)] }

// Measures reports whether a unit is a currency or a unit of measurement, rather than a thing counted.
func Measures(unitName string) bool { return english().units[unitName] }

// RunningLabel is Running for a stored fact, which has a label but no topic.
func RunningLabel(label string) bool {
	label = " " + strings.ToLower(label) + " "
	for topic := range runningTopics {
		if strings.Contains(label, " "+cmp.Or(amountLabels[topic], topic)+" ") {
			return true
		}
	}
	return false
}
