package instance

import "sync"

// keptLayers is how many parsed files a search keeps. Each takes a dozen times the
// room of its text, and the collector would scan them all through a large fleet's run.
const keptLayers = 1024

// readAndShelve reads a candidate. If that is surely a cluster, it keeps only the text, to parse again on demand.
func (l *Loader) readAndShelve(c *candidate) (err error) {
	// A layer that was given out must stay the same one, since a cluster takes each only once.
	isGivenOut := l.hasRead(c.name)
	if c.layer, err = l.readCandidate(*c); c.layer == nil || isGivenOut || c.layer.source.Path == "" || !c.layer.statesName() {
		return err
	}
	name, path, text := c.layer.source.Name, c.layer.source.Path, c.layer.source.Text
	c.layer, c.shelved = &Layer{extends: c.layer.extends}, true
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.files[path] = sync.OnceValues(func() (*Layer, error) { return l.newLayer(name, path, text), nil })
	return nil
}

func (l *Loader) hasRead(name string) bool {
	path, _ := l.absolute(name) // reading the file reports the error
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.files[path] != nil
}
