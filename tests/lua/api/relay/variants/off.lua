return require "relay.answering"(3)
