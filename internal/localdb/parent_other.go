//go:build unix && !linux

package localdb

import "syscall"

// interruptWithParent has no equivalent here. The next owner stops what a killed one left running.
func interruptWithParent(*syscall.SysProcAttr) {}
