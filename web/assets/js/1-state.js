// The reader’s own state.
