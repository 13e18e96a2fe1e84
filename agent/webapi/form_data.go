package webapi

import "miniagent/dom"

type formData struct{ entries []dom.Entry }
