#!/bin/sh
# Makes a reasoning benchmark, and grades replies to it.
#
#     sh examples/benchmark.sh FOLDER [REPLIES]
#
# Each line of FOLDER/prompts.jsonl has a `puzzle` and its `prompt`. A line of REPLIES has that
# `puzzle`, the reply as its `answer`, and whatever else is to be grouped by. Those in replies.jsonl,
# the default, are synthetic: no model gave them.
set -eu
folder=$1
replies=${2:-$(dirname "$0")/replies.jsonl}
mkdir -p "$folder"

{
    fewest generate --size 5 --length 3..6 --count 2 --curve even --json
    fewest generate --rules tiles --size 3 --length 4..8 --count 2 --curve even --json
} | fewest describe --json -o "$folder/prompts.jsonl"

# The status 1 only says that some reply is wrong.
fewest verify --extract --summary "$replies" || [ $? = 1 ]
