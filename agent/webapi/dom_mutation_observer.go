package webapi

import (
	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/scheduler/timeline"
)

// A mutationRecord keeps its two lists, which are made when they are asked for.
type mutationRecord struct {
	*dom.MutationRecord
	added, removed *script.Object
}

func (g *Global) wrapRecords(records []*dom.MutationRecord) *script.Object {
	g.Scope.Meter.Add(cost.MutationRecord, len(records))
	return script.ArrayOf(g.Realm, records, func(r *dom.MutationRecord) *script.Object {
		return g.Realm.Wrap("MutationRecord", &mutationRecord{MutationRecord: r})
	})
}

// https://dom.spec.whatwg.org/#mutation-observers
func mutationObserverInterfaces() []script.Interface {
	list := func(g *Global, kept **script.Object, nodes []*dom.Node) *script.Object {
		if *kept == nil {
			*kept = g.staticNodeList(nodes)
		}
		return *kept
	}
	return []script.Interface{
		{Name: "MutationObserver", Members: []script.Member{
			script.Constructor(1, func(g *Global, c script.Call) *dom.MutationObserver {
				callback, this := c.Callback(0), c.Object()
				return g.Scope.Agent.NewMutationObserver(func(records []*dom.MutationRecord) {
					g.Realm.Call(script.Entry{Name: "MutationCallback", Type: timeline.UserCallback}, callback, this, g.wrapRecords(records), this)
				})
			}),
			script.Action("observe", 1, func(_ *Global, o *dom.MutationObserver, c script.Call) {
				o.Observe(nodeArgument(c, 0), observeOptions(c))
			}),
			script.Action("disconnect", 0, func(_ *Global, o *dom.MutationObserver, _ script.Call) { o.Disconnect() }),
			script.Method("takeRecords", 0, func(g *Global, o *dom.MutationObserver, _ script.Call) *script.Object {
				return g.wrapRecords(o.TakeRecords())
			}),
		}},
		{Name: "MutationRecord", Members: []script.Member{
			script.Getter("type", func(_ *Global, r *mutationRecord) string { return r.Type }),
			script.Getter("target", func(g *Global, r *mutationRecord) *script.Object { return g.wrapNode(r.Target) }),
			script.Getter("addedNodes", func(g *Global, r *mutationRecord) *script.Object { return list(g, &r.added, r.Added) }),
			script.Getter("removedNodes", func(g *Global, r *mutationRecord) *script.Object { return list(g, &r.removed, r.Removed) }),
			script.Getter("previousSibling", func(g *Global, r *mutationRecord) *script.Object { return g.wrapNode(r.PrevSibling) }),
			script.Getter("nextSibling", func(g *Global, r *mutationRecord) *script.Object { return g.wrapNode(r.NextSibling) }),
			script.Getter("attributeName", func(_ *Global, r *mutationRecord) *string { return emptyAsNull(r.Name) }),
			script.Getter("attributeNamespace", func(_ *Global, r *mutationRecord) *string { return emptyAsNull(r.Namespace) }),
			script.Getter("oldValue", func(_ *Global, r *mutationRecord) *string { return present(r.OldValue, r.HasOldValue) }),
		}},
	}
}

// stringsOf converts a sequence of strings. The result is nil only if v is.
func stringsOf(r *script.Realm, v script.Value) []string {
	if v == nil {
		return nil
	}
	list := []string{}
	for _, item := range r.Sequence(v) {
		list = append(list, script.ToString(item))
	}
	return list
}

func observeOptions(c script.Call) dom.ObserveOptions {
	init := c.Dictionary(1)
	o := dom.ObserveOptions{
		Filter: stringsOf(c.Realm, init.Get("attributeFilter")), AttributeOldValue: init.Bool("attributeOldValue"),
		CharacterDataOldValue: init.Bool("characterDataOldValue"), ChildList: init.Bool("childList"), Subtree: init.Bool("subtree"),
	}
	o.Attributes = init.Bool("attributes") || !init.Has("attributes") && (init.Has("attributeOldValue") || o.Filter != nil)
	o.CharacterData = init.Bool("characterData") || !init.Has("characterData") && init.Has("characterDataOldValue")
	switch {
	case !o.Attributes && (o.AttributeOldValue || o.Filter != nil):
		c.ThrowTypeError("The options object may only set 'attributeOldValue' or 'attributeFilter' when 'attributes' is true or not present.")
	case !o.CharacterData && o.CharacterDataOldValue:
		c.ThrowTypeError("The options object may only set 'characterDataOldValue' to true when 'characterData' is true or not present.")
	case !o.Attributes && !o.CharacterData && !o.ChildList:
		c.ThrowTypeError("The options object must set at least one of 'attributes', 'characterData', or 'childList' to true.")
	}
	return o
}
