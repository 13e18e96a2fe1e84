package script

// languageInterfaces are in every catalog.
func languageInterfaces(global string) []Interface {
	return []Interface{domExceptionInterface()}
}
