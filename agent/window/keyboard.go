package window

import (
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"miniagent/tasksources"
)

// The system repeats keys that type a character. These are for the others.
const (
	repeatDelay    = 400 * time.Millisecond
	repeatInterval = 50 * time.Millisecond
)

// A keyboard makes events of the keys and characters that Ebiten gives once a
// tick, in two lists with nothing to pair them.
type keyboard struct {
	down map[ebiten.Key]tasksources.InputEvent
	// last is the key that was pressed last, which is the one that repeats.
	last       ebiten.Key
	nextRepeat time.Time // zero if the system repeats it
}

func modifiers() (held tasksources.Modifiers) {
	for key, bit := range map[ebiten.Key]tasksources.Modifiers{
		ebiten.KeyShift: tasksources.Shift, ebiten.KeyControl: tasksources.Control,
		ebiten.KeyAlt: tasksources.Alt, ebiten.KeyMeta: tasksources.Meta,
	} {
		if ebiten.IsKeyPressed(key) {
			held |= bit
		}
	}
	return held
}

func (k *keyboard) poll(now time.Time, handle func(tasksources.InputEvent)) {
	// Each modifier is also listed without its side.
	pressed := slices.DeleteFunc(inpututil.AppendJustPressedKeys(nil), func(key ebiten.Key) bool { return isModifier(key.String()) })
	released := inpututil.AppendJustReleasedKeys(nil)
	release := func(key ebiten.Key) {
		if event, down := k.down[key]; down && slices.Contains(released, key) {
			delete(k.down, key)
			event.Kind, event.Modifiers = tasksources.KeyUp, modifiers()
			handle(event)
		}
	}
	press := func(key ebiten.Key, value string, repeatAt time.Time) {
		release(key)
		if k.down == nil {
			k.down = map[ebiten.Key]tasksources.InputEvent{}
		}
		event := tasksources.InputEvent{Kind: tasksources.KeyDown, Key: value, Code: codeOf(key), Modifiers: modifiers()}
		if repeatAt.IsZero() && ebiten.IsKeyPressed(ebiten.KeyAltRight) {
			event.Modifiers &^= tasksources.Control | tasksources.Alt // AltGr has typed a character
		}
		k.down[key], k.last, k.nextRepeat = event, key, repeatAt
		handle(event)
	}

	for _, key := range pressed {
		if isModifier(valueOf(key)) {
			press(key, valueOf(key), now.Add(1<<62))
		}
	}
	for _, character := range ebiten.AppendInputChars(nil) {
		i := slices.IndexFunc(pressed, func(key ebiten.Key) bool { return strings.EqualFold(valueOf(key), string(character)) })
		if i < 0 {
			i = slices.IndexFunc(pressed, typesCharacter)
		}
		if held, down := k.down[k.last]; i >= 0 {
			press(pressed[i], string(character), time.Time{})
			pressed = slices.Delete(pressed, i, i+1)
		} else if down && held.Key == string(character) {
			held.Repeat = true
			handle(held)
		} else {
			handle(tasksources.InputEvent{Kind: tasksources.InsertText, Text: string(character)})
		}
	}
	for _, key := range pressed {
		switch value := valueOf(key); {
		case isModifier(value):
		case typesCharacter(key) && modifiers()&^tasksources.Shift == 0:
			press(key, "Dead", now.Add(1<<62)) // it begins an accent
		default:
			press(key, value, now.Add(repeatDelay))
		}
	}
	for _, key := range released {
		release(key)
	}
	if held, down := k.down[k.last]; down && !k.nextRepeat.IsZero() && now.After(k.nextRepeat) {
		held.Repeat, k.nextRepeat = true, now.Add(repeatInterval)
		handle(held)
	}
}

func isModifier(value string) bool {
	return value == "Shift" || value == "Control" || value == "Alt" || value == "Meta"
}

func typesCharacter(key ebiten.Key) bool { return len([]rune(valueOf(key))) == 1 }

// codeOf gives KeyboardEvent.code, which Ebiten's names follow except for letters.
func codeOf(key ebiten.Key) string {
	if name := key.String(); len(name) > 1 {
		return name
	}
	return "Key" + key.String()
}

// valueOf gives KeyboardEvent.key for a key that typed nothing.
func valueOf(key ebiten.Key) string {
	name := key.String()
	if side := strings.TrimSuffix(strings.TrimSuffix(name, "Left"), "Right"); isModifier(side) {
		return side
	}
	switch key {
	case ebiten.KeySpace:
		return " "
	case ebiten.KeyNumpadEnter:
		return "Enter"
	}
	if typed := ebiten.KeyName(key); typed != "" {
		return typed
	}
	return name
}
