package style

// PlaybackDirection is animation-direction.
type PlaybackDirection uint8

const (
	PlayNormal PlaybackDirection = iota
	PlayReverse
	PlayAlternate
	PlayAlternateReverse
)

func (PlaybackDirection) keywords() string { return "normal reverse alternate alternate-reverse" }

// FillMode is animation-fill-mode. Its values are bits.
type FillMode uint8

const (
	FillModeNone FillMode = iota
	FillModeForwards
	FillModeBackwards
	FillModeBoth
)

func (FillMode) keywords() string { return "none forwards backwards both" }
