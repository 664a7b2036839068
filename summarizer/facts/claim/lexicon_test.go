package claim

import (
	"maps"
	"slices"
	"testing"
)

func TestEveryNumberInTheTablesIsOne(t *testing.T) {
	for written, e := range english().entries {
		if e.class&(numeral|scale|month) != 0 && e.number <= 0 {
			t.Errorf("%q has no value", written)
		}
	}
}

func TestTopicListsNameKnownTopics(t *testing.T) {
	known := setOf(`magnitude|value|vote|against`) // named by rules
	for _, e := range english().entries {
		known[e.topic], known[e.amount], known[e.deed] = true, true, true
	}
	listed := slices.Collect(maps.Keys(amountUnits))
	for _, set := range []map[string]bool{blankTopics, periodicTopics, runningTopics, soleTopics, ofPeople} {
		listed = slices.AppendSeq(listed, maps.Keys(set))
	}
	for _, topic := range listed {
		if !known[topic] {
			t.Errorf("no word has the topic %q", topic)
		}
	}
}
