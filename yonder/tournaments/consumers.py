from yonder.live.topics import TopicSocket

ROUTES = {r"^ws/(?P<kind>tournaments)/(?P<id>[^/]+)/$": TopicSocket}
