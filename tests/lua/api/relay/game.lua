return engine.game { name = "relay", hooks = { started = "notify", pick = "decide", speed = "change" } }
