from django.urls import path

from yonder.accounts.pages import views

urlpatterns = [
    path("accounts/", views.AccountPage.as_view(), name="account"),
    path("accounts/signup/", views.SignUpPage.as_view(), name="sign-up"),
    path("accounts/invited/<slug:secret>/", views.InvitedPage.as_view(), name="invited"),
    path("accounts/claim/<slug:secret>/", views.ClaimPage.as_view(), name="claim"),
    path("accounts/first-admin/<slug:secret>/", views.FirstAdminPage.as_view(), name="first-admin"),
    path("accounts/login/", views.LoginPage.as_view(), name="login"),
    path("accounts/logout/", views.LogoutPage.as_view(), name="logout"),
    path("accounts/password/", views.ChangePasswordPage.as_view(), name="change-password"),
    path("accounts/address/<int:pk>/<token>/", views.ConfirmAddressPage.as_view(), name="confirm-address"),
    path("accounts/reset/", views.ForgotPasswordPage.as_view(), name="forgot-password"),
    path(
        "accounts/reset/<uidb64>/<token>/", views.ResetPasswordPage.as_view(), name="password_reset_confirm"
    ),
]
