from yonder.live.topics import TopicSocket

ROUTES = {r"^ws/(?P<kind>leagues)/(?P<id>[^/]+)/$": TopicSocket}
