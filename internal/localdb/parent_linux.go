package localdb

import "syscall"

// interruptWithParent stops Postgres even when its owner and all its users are killed together.
func interruptWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGINT }
