package network

import (
	"bytes"
	"io"
	"mime"
	"strings"

	"github.com/gabriel-vasile/mimetype"
	"golang.org/x/net/html/charset"
)

// Decode turns the bytes of a text file into a string. If contentType names no
// charset, as for any local file, the content decides.
func Decode(content []byte, contentType string) string {
	label := charsetOf(contentType)
	if label == "" {
		sample := content
		if strings.HasPrefix(contentType, htmlType) {
			sample = append([]byte("<html>"), content...) // the library seeks a meta element only in what starts like HTML
		}
		label = charsetOf(detect(sample).String())
	}
	if label == "" {
		label = "utf-8"
	}
	reader, err := charset.NewReader(bytes.NewReader(content), "text/plain; charset="+label)
	if err != nil {
		return "" // there was nothing to read
	}
	var text strings.Builder
	text.Grow(len(content))
	_, _ = io.Copy(&text, reader) // decoders replace bad input, and memory does not fail
	return strings.TrimPrefix(text.String(), "\ufeff")
}

func charsetOf(contentType string) string {
	_, parameters, _ := mime.ParseMediaType(contentType)
	return parameters["charset"]
}

func detect(content []byte) *mimetype.MIME {
	mimetype.SetLimit(0) // the first byte that is not ASCII may come late
	return mimetype.Detect(content)
}

// isText is false for content that is recognizably something else, such as an image.
func isText(content []byte) bool {
	if bytes.IndexByte(content, 0) < 0 {
		return true
	}
	for kind := detect(content); kind != nil; kind = kind.Parent() {
		if kind.Is(plainType) {
			return true
		}
	}
	return bytes.HasPrefix(bytes.TrimSpace(content), []byte("<"))
}
