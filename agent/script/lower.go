package script

import (
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// lower has esbuild respell the syntax that goja lacks, and gather a module's
// imports and exports into plain statements. It sets u.err if the text is wrong.
func (u *unit) lower() string {
	options := api.TransformOptions{
		Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude,
		Charset: api.CharsetUTF8, LegalComments: api.LegalCommentsNone, TreeShaking: api.TreeShakingFalse,
		// For a browser, esbuild would put a value in place of process.env.NODE_ENV.
		Platform:  api.PlatformNeutral,
		Supported: map[string]bool{"async-generator": false, "using": false, "decorators": false, "hashbang": false},
	}
	text := withoutSourceMapComment(u.Text)
	if u.goal == moduleGoal {
		// Without an export, esbuild could take the text for CommonJS.
		options.Format, text = api.FormatESModule, text+"\nexport {}"
	}
	result := api.Transform(text, options)
	if len(result.Errors) > 0 {
		problem := result.Errors[0]
		u.err = &syntaxError{problem.Text, u.locate(1, 1)}
		if strings.Contains(problem.Text, "JSX") {
			u.err.message = "Unexpected token '<'" // as when a server answers with a page
		}
		if at := problem.Location; at != nil {
			u.err.at = u.locate(at.Line, at.Column+1)
		}
		return ""
	}
	u.lowered = newLazyMap("", func() ([]byte, error) { return result.Map, nil })
	return string(result.Code)
}
