package cost

import (
	"fmt"
	"strings"
)

// A Device is a kind of machine that a page may run on.
type Device struct {
	Name string
	// CPU is how many times longer work takes than on the reference device.
	CPU float64
}

// Devices lists the profiles. The first is the reference device: two cores of a
// 2.6 GHz Xeon. The phones take the slowdowns of Chrome DevTools' presets.
func Devices() []Device {
	return []Device{{"desktop", 1}, {"mid-range-phone", 4}, {"low-end-phone", 6}}
}

// DeviceNamed finds a profile. The "-phone" may be left out.
func DeviceNamed(name string) (Device, error) {
	var names []string
	for _, d := range Devices() {
		if strings.EqualFold(name, d.Name) || strings.EqualFold(name+"-phone", d.Name) {
			return d, nil
		}
		names = append(names, d.Name)
	}
	return Device{}, fmt.Errorf("unknown device %q: use %s", name, strings.Join(names, ", "))
}
