from yonder.live.topics import TopicSocket

ROUTES = {r"^ws/(?P<kind>tournaments|series)/(?P<id>[^/]+)/$": TopicSocket}
