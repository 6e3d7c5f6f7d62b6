return require "relay.answering"(1)
