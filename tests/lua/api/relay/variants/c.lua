return require "relay.answering"(2)
