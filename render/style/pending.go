package style

type (
	expression         struct{ px, percent float64 }
	inertValue         struct{}
	Easing             struct{}
	transitionBehavior uint8
	PlaybackDirection  uint8
	FillMode           uint8
	playState          uint8
	fontSizeOrigin     struct{}
)

func (e *expression) resolve(basis float64) float64 { return e.px + e.percent*basis/100 }
