package network

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// serveData answers a data: URL.
//
// https://fetch.spec.whatwg.org/#data-url-processor
func serveData(url string) (*Response, error) {
	mediaType, encoded, ok := strings.Cut(strings.TrimPrefix(url, "data:"), ",")
	if !ok {
		return nil, errors.New("a data: URL needs a comma")
	}
	body := []byte(PercentDecode(encoded))
	mediaType = strings.TrimSpace(mediaType)
	if last := strings.LastIndexByte(mediaType, ';'); last >= 0 && strings.EqualFold(strings.TrimSpace(mediaType[last+1:]), "base64") {
		mediaType = mediaType[:last]
		if body, ok = DecodeBase64(string(body)); !ok {
			return nil, errors.New("the data: URL is not valid base64")
		}
	}
	if strings.HasPrefix(mediaType, ";") {
		mediaType = plainType + mediaType
	} else if !strings.Contains(mediaType, "/") {
		mediaType = plainType + ";charset=US-ASCII"
	}
	response := (&Response{URL: url}).answer(http.StatusOK, mediaType, body)
	response.Header.Del("Content-Length")
	return response, nil
}

// DecodeBase64 allows white space, and padding that is absent or complete.
//
// https://infra.spec.whatwg.org/#forgiving-base64-decode
func DecodeBase64(text string) ([]byte, bool) {
	text = strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \t\n\f\r", r) {
			return -1
		}
		return r
	}, text)
	encoding := base64.RawStdEncoding
	if len(text)%4 == 0 {
		encoding = base64.StdEncoding
	}
	data, err := encoding.DecodeString(text)
	return data, err == nil
}

// CreateBlobURL makes content available to the client's origin until it is revoked.
func (c *Client) CreateBlobURL(mediaType string, content []byte) string {
	n := c.network
	n.blobCount++
	url := fmt.Sprintf("blob:%s/00000000-0000-4000-8000-%012x", c.origin, n.blobCount)
	n.blobs[url] = (&Response{URL: url}).answer(http.StatusOK, mediaType, content)
	return url
}

// RevokeBlobURL forgets a URL from CreateBlobURL.
func (c *Client) RevokeBlobURL(url string) { delete(c.network.blobs, url) }

func (c *Client) serveBlob(url string) (*Response, error) {
	response := c.network.blobs[url]
	if response == nil || !strings.HasPrefix(url, "blob:"+c.origin+"/") {
		return nil, errors.New("the blob: URL was revoked, or belongs to another origin")
	}
	return response, nil
}
