package page

import (
	"bytes"
	"cmp"
	"mime/multipart"
	"net/textproto"
	"strings"

	"miniagent/dom"
)

// formBoundary is fixed, so that the same form makes the same request.
const formBoundary = "----WebKitFormBoundary7MA4YWxkTrZu0gW"

// A FormFile is the File of a form's entry.
type FormFile interface {
	Content() (mediaType string, content []byte)
}

// EncodeMultipart writes an entry list as multipart/form-data.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#multipart-form-data
func EncodeMultipart(entries []dom.Entry) (body []byte, contentType string) {
	var buffer bytes.Buffer
	writer := multipart.NewWriter(&buffer)
	// Errors are dropped here: the boundary is valid, and memory does not fail.
	_ = writer.SetBoundary(formBoundary)
	escape := strings.NewReplacer("\r", "%0D", "\n", "%0A", `"`, "%22").Replace
	newlines := strings.NewReplacer("\r\n", "\r\n", "\r", "\r\n", "\n", "\r\n").Replace
	for _, entry := range entries {
		header := textproto.MIMEHeader{}
		disposition, content := `form-data; name="`+escape(entry.Name)+`"`, []byte(newlines(entry.Value))
		if entry.IsFile {
			var mediaType string
			disposition, content = disposition+`; filename="`+escape(entry.Value)+`"`, nil
			if file, ok := entry.File.(FormFile); ok {
				mediaType, content = file.Content()
			}
			header.Set("Content-Type", cmp.Or(mediaType, "application/octet-stream"))
		}
		header.Set("Content-Disposition", disposition)
		part, _ := writer.CreatePart(header)
		_, _ = part.Write(content)
	}
	_ = writer.Close()
	return buffer.Bytes(), writer.FormDataContentType()
}
