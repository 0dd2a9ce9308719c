"""Forms have no DynamicItem, so their answers are caught here and sent the same way."""

import discord
from discord.ext import commands

from bot.ui.controls.buttons import dispatch


async def on_interaction(interaction: discord.Interaction) -> None:
    if interaction.type is discord.InteractionType.modal_submit and interaction.custom_id:
        await dispatch(interaction, interaction.custom_id)


async def setup(bot: commands.Bot) -> None:
    bot.add_listener(on_interaction)
