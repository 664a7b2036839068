package claim

import "strings"

// nouns gives a noun or a phrase its plural.
func nouns(singular string) []string {
	if stem, found := strings.CutSuffix(singular, "man"); found {
		return []string{singular, stem + "men"}
	}
	return []string{singular, withS(singular)}
}

// verbs inflects a regular verb, or the first word of a phrase. It also makes some forms that
// English lacks, which never match.
func verbs(base string) []string {
	head, _, _ := strings.Cut(base, "_")
	stem, last := strings.TrimSuffix(head, "e"), head[len(head)-1:]
	forms := []string{head, withS(head), stem + "ed", stem + "ing"}
	switch {
	case last == "y":
		forms = append(forms, head[:len(head)-1]+"ied")
	case strings.Contains("bglmnpt", last):
		forms = append(forms, head+last+"ed", head+last+"ing")
	}
	for i := range forms {
		forms[i] += base[len(head):]
	}
	return forms
}

func withS(w string) string {
	switch n := len(w); {
	case w[n-1] == 'y' && !strings.ContainsAny(w[n-2:n-1], "aeou"):
		return w[:n-1] + "ies"
	case w[n-1] == 's' || w[n-1] == 'x' || strings.HasSuffix(w, "ch") || strings.HasSuffix(w, "sh"):
		return w + "es"
	}
	return w + "s"
}
