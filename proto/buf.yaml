version: v2
lint:
  use:
    - STANDARD
  except:
    # Deployments call and probe `fraynet.control.v1.Control` and `fraynet.lobby.v1.Lobby` by these names.
    - SERVICE_SUFFIX
  ignore_only:
    # A region with no phase yet is starting, so `Phase` has no use for an unspecified value.
    ENUM_ZERO_VALUE_SUFFIX:
      - fraynet/bus/v1/bus.proto
breaking:
  # The strictest set, since studios generate code from these files.
  use:
    - FILE
  # Only services speak the bus, and each drops messages of another BUS_VERSION.
  ignore:
    - fraynet/bus
