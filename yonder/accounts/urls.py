from django.urls import path

from yonder.accounts import views

urlpatterns = [
    path("", views.Account.as_view(), name="account"),
    path("signup/", views.SignUp.as_view(), name="sign-up"),
    path("invited/<slug:secret>/", views.Invited.as_view(), name="invited"),
    path("first-admin/<slug:secret>/", views.FirstAdmin.as_view(), name="first-admin"),
    path("login/", views.Login.as_view(), name="login"),
    path("logout/", views.Logout.as_view(), name="logout"),
    path("password/", views.ChangePassword.as_view(), name="change-password"),
    path("address/<int:pk>/<token>/", views.ConfirmAddress.as_view(), name="confirm-address"),
    path("reset/", views.ForgotPassword.as_view(), name="forgot-password"),
    path("reset/<uidb64>/<token>/", views.ResetPassword.as_view(), name="password_reset_confirm"),
]
