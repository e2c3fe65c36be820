package classroom

import (
	"crypto/rand"
	"crypto/subtle"
	"strings"
)

// code is a join code: 40 random bits as eight of Crockford's base-32 digits, which read well from the back of a hall.
type code string

func newCode() code {
	const digits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	var drawn [8]byte
	rand.Read(drawn[:])
	for i, b := range drawn {
		drawn[i] = digits[int(b)%len(digits)]
	}
	return code(drawn[:])
}

func (c code) String() string { return string(c[:4] + "-" + c[4:]) }

var asTyped = strings.NewReplacer("-", "", " ", "", "O", "0", "I", "1", "L", "1")

// matches compares in constant time. It forgives case, gaps, and letters that look like digits.
func (c code) matches(typed string) bool {
	return subtle.ConstantTimeCompare([]byte(asTyped.Replace(strings.ToUpper(typed))), []byte(c)) == 1
}
