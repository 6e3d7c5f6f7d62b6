return require "relay.answering"(nil)
