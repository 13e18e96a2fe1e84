package agent_test

import (
	"context"
	"fmt"
	"log"
	"testing"

	"miniagent/agent"
	"miniagent/agent/report"
)

func ExampleRun() {
	result, err := agent.Run(context.Background(), "testdata/save.html", agent.Options{Steps: []string{"click #save"}})
	if err != nil {
		log.Fatal(err)
	}
	click := result.Slowest()
	fmt.Println(result.INP.Rating, click.Type, click.Target)
	fmt.Println("mostly in", click.Costs[0].Function, "at", click.Costs[0].Place())
	// Output:
	// needs-improvement click #save
	// mostly in save at save.html:6
}

func ExampleRun_budget() {
	result, err := agent.Run(context.Background(), "demo:layout-thrashing", agent.Options{Device: "mid-range-phone"})
	if err != nil {
		log.Fatal(err)
	}
	result.Judge(report.Budget{{Metric: "forced-layouts", Max: 10}})
	fmt.Println(result.Status(false) == report.OverBudget, result.Thrashes())
	// Output: true true
}

func ExampleAssert() {
	// In a file of tests, this is func TestSave(t *testing.T).
	_ = func(t *testing.T) {
		agent.Assert(t, "testdata/save.html", agent.Options{Steps: []string{"click #save"}}, "inp=400")
	}
}
