//go:build !linux

package process

func reserveHugePages(int64) {}
