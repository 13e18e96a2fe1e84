// Command calibrate fits the model clock's weights to Chromium.
//
//	go run ./agent/cost/calibrate record   time the workloads in Chromium, into testdata/calibration/chromium.txt
//	go run ./agent/cost/calibrate fit      fit the weights to those times, into agent/cost/weights.txt
//	go run ./agent/cost/calibrate score    print the error of the weights that are built in
//
// docs/model-clock.md explains the method.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"os/signal"
	"regexp"

	"miniagent/agent/fixture"
)

func main() {
	log.SetFlags(0)
	if err := calibrate(); err != nil {
		log.Fatal("calibrate: ", err)
	}
}

func calibrate() error {
	only := flag.String("only", "", "take only the workloads whose names match this `pattern`")
	runs := flag.Int("runs", 5, "record until each workload has this many runs")
	flag.Parse()
	match, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	server := fixture.Serve(fixture.Path("testdata"))
	defer server.Close()
	list, err := workloads(server.URL, match)
	if err != nil {
		return err
	}
	recorded, err := readRecordings()
	if err != nil {
		return err
	}
	if flag.Arg(0) == "record" {
		return record(ctx, list, recorded, *runs)
	}
	use := map[string]func([]sample) error{"fit": fit, "score": score}[flag.Arg(0)]
	if use == nil {
		return errors.New("say record, fit or score")
	}
	counted, err := samples(ctx, list, recorded)
	if err != nil {
		return err
	}
	return use(counted)
}
